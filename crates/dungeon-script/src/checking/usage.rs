//! What a process and its children use, as far as Linux tells. Other systems tell nothing.

use std::fs;
use std::time::Duration;

/// Linux counts processor time for programs in hundredths of a second.
const TICK: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub(super) resident_bytes: u64,
    pub(super) processor_time: Duration,
    /// Whether any thread is running, or would be if a processor were free.
    pub(super) is_awake: bool,
}

impl Usage {
    pub(super) fn of(id: u32) -> Option<Self> {
        let read =
            |file: &str| fs::read_to_string(format!("/proc/{id}/{file}")).unwrap_or_default();
        // The fields after the program's name, which may itself have spaces and brackets.
        let fields = |file: &str| Some(read(file).rsplit_once(") ")?.1.to_owned());
        let ticks =
            fields("stat")?.split(' ').skip(11).take(4).flat_map(str::parse::<u32>).sum::<u32>();
        let kibibytes = read("status")
            .split_once("VmRSS:")
            .and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
        let mut all = Self {
            resident_bytes: 1024 * kibibytes.unwrap_or(0),
            processor_time: TICK * ticks,
            is_awake: false,
        };
        for thread in fs::read_dir(format!("/proc/{id}/task")).ok()?.flatten() {
            let thread = format!("task/{}", thread.file_name().display());
            all.is_awake |=
                fields(&format!("{thread}/stat")).is_some_and(|state| state.starts_with('R'));
            for child in read(&format!("{thread}/children"))
                .split_whitespace()
                .flat_map(str::parse)
                .filter_map(Self::of)
            {
                all.resident_bytes += child.resident_bytes;
                all.processor_time += child.processor_time;
                all.is_awake |= child.is_awake;
            }
        }
        Some(all)
    }
}
