//! What a process remembers of a journal, so that a sweep in a loop neither reads all of it at each
//! call, nor begins another file. A line says itself what it is, so an index that is out of date
//! can cost a recomputation, but never gives a wrong row.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde_json::Value;

use crate::host::lock;

#[derive(Default)]
pub(super) struct Index {
    /// The file that this process writes, and how long it has made it.
    pub(super) own: Option<(PathBuf, u64)>,
    pub(super) has_been_read: bool,
    files: BTreeMap<PathBuf, Runs>,
}

/// For each mix of params, the bytes of its lines in a file, as far as that has been scanned.
#[derive(Default)]
struct Runs {
    scanned: u64,
    by_params: HashMap<String, Vec<Range<u64>>>,
}

impl Index {
    pub(super) fn of(header: &Path) -> Arc<Mutex<Self>> {
        static ALL: Mutex<BTreeMap<PathBuf, Arc<Mutex<Index>>>> = Mutex::new(BTreeMap::new());
        lock(&ALL).entry(header.to_owned()).or_default().clone()
    }

    /// Visits the lines of a file that have one of these mixes of params.
    pub(super) fn replay(
        &mut self,
        path: PathBuf,
        mixes: &[String],
        visit: &mut impl FnMut(&[u8]),
    ) -> io::Result<()> {
        let (mut file, mut bytes) = (File::open(&path)?, Vec::new());
        let runs = self.files.entry(path).or_default();
        if file.metadata()?.len() < runs.scanned {
            *runs = Runs::default();
        }
        runs.scan(&mut file)?;
        for run in mixes.iter().filter_map(|params| runs.by_params.get(params)).flatten() {
            bytes.clear();
            file.seek(SeekFrom::Start(run.start))?;
            file.by_ref().take(run.end - run.start).read_to_end(&mut bytes)?;
            bytes.split(|&byte| byte == b'\n').for_each(&mut *visit);
        }
        Ok(())
    }
}

impl Runs {
    /// A last line without its end may still be being written.
    fn scan(&mut self, file: &mut File) -> io::Result<()> {
        file.seek(SeekFrom::Start(self.scanned))?;
        let (mut lines, mut line) = (BufReader::new(file), Vec::new());
        while lines.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
            let bytes = self.scanned..self.scanned + line.len() as u64;
            self.scanned = bytes.end;
            if let Some(Ok(params)) =
                serde_json::Deserializer::from_slice(&line[1..]).into_iter::<Value>().next()
            {
                let runs = self.by_params.entry(params.to_string()).or_default();
                let start =
                    runs.pop_if(|run| run.end == bytes.start).map_or(bytes.start, |run| run.start);
                runs.push(start..bytes.end);
            }
            line.clear();
        }
        Ok(())
    }
}
