//! What a process remembers of a journal between sweeps.
//!
//! Without it, a sweep in a loop would read the whole journal and start another file at each call.
//! Every line is checked when it is read, so an index that is out of date can cost a recomputation,
//! but never gives a wrong row.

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

/// For each combination of params, the bytes of its lines in a file, as far as that has been
/// scanned.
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

    /// Visits the lines of a file that have one of these combinations of params.
    pub(super) fn replay(
        &mut self,
        path: PathBuf,
        combinations: &[String],
        visit: &mut impl FnMut(&[u8]),
    ) -> io::Result<()> {
        let mut file = File::open(&path)?;
        let mut bytes = Vec::new();
        let runs = self.files.entry(path).or_default();
        if file.metadata()?.len() < runs.scanned {
            *runs = Runs::default();
        }
        runs.scan(&mut file)?;
        for run in combinations.iter().filter_map(|params| runs.by_params.get(params)).flatten() {
            bytes.clear();
            file.seek(SeekFrom::Start(run.start))?;
            file.by_ref().take(run.end - run.start).read_to_end(&mut bytes)?;
            bytes.split(|&byte| byte == b'\n').for_each(&mut *visit);
        }
        Ok(())
    }
}

impl Runs {
    /// Indexes the lines that have been added since the last scan. A last line without its newline
    /// may still be being written, and is left for later.
    fn scan(&mut self, file: &mut File) -> io::Result<()> {
        file.seek(SeekFrom::Start(self.scanned))?;
        let mut lines = BufReader::new(file);
        let mut line = Vec::new();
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
