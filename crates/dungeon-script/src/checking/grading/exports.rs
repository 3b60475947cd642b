//! The names that course systems give to files when a teacher downloads a class's work.

use std::collections::HashMap;

use regex_lite::Regex;

/// A course system, and how it names things.
pub(super) struct System {
    pub(super) name: &'static str,
    /// Each has the group `student`. It may have `id`, which tells namesakes apart; `attempt`; and
    /// `file`, which is the name that the student gave the file.
    patterns: &'static [&'static str],
    /// A file that the system adds to the download.
    index: Option<&'static str>,
    /// Whether the `student` group begins with the assignment's title and an underscore.
    has_title: bool,
}

pub(super) const GRADESCOPE_INDEX: &str = "submission_metadata.yml";

/// Canvas comes last, since its pattern is the loosest.
pub(super) const SYSTEMS: [System; 5] = [
    System {
        name: "Moodle",
        patterns: &[r"^(?<student>.+?)(?:_(?<id>\d*))?_assignsubmission_[a-z]+_?(?<file>.+)?$"],
        index: None,
        has_title: false,
    },
    System {
        name: "Blackboard",
        patterns: &[
            r"^(?<student>.+)_attempt_(?<attempt>\d{4}(?:-\d\d){5})(?:_(?<file>.+)|\.txt)$",
        ],
        index: None,
        has_title: true,
    },
    System {
        name: "Brightspace",
        patterns: &[
            r"^(?<id>\d+)-\d+ - (?<student>.+?) - (?<attempt>[^-]*\d{4}[^-]*?)(?: - (?<file>.+))?$",
        ],
        index: Some("index.html"),
        has_title: false,
    },
    System {
        name: "Gradescope",
        patterns: &[r"^(?<student>[^.]+)$"],
        index: Some(GRADESCOPE_INDEX),
        has_title: false,
    },
    System {
        name: "Canvas",
        patterns: &[
            r"^(?:(?:LATE|late)_)?(?<student>anon_[[:alnum:]]+)_\d+_(?<file>.+)$",
            r"^(?:(?:LATE|late)_)?(?<student>anon_[[:alnum:]]+)_(?<file>(?:text|link)\.html)$",
            r"^(?<student>.+?)_(?:(?:LATE|late)_)?(?<id>\d+)_\d+_(?<file>.+)$",
            r"^(?<student>.+?)_(?:(?:LATE|late)_)?(?<id>\d+)_(?<file>(?:text|link)\.html)$",
        ],
        index: None,
        has_title: false,
    },
];

/// What the name of one entry says.
#[derive(Debug)]
pub(super) struct Label {
    pub(super) student: String,
    pub(super) id: String,
    pub(super) attempt: String,
    /// A folder has none, and neither has a receipt.
    pub(super) file: Option<String>,
}

/// How one name fits a system.
#[derive(Debug)]
pub(super) enum Fit {
    Submission(Label),
    Index,
    Foreign,
}

impl System {
    /// How each of the names in a folder fits.
    pub(super) fn read(&self, names: &[&str]) -> Vec<Fit> {
        // Gradescope's folders could be anyone's, so only its index identifies it.
        let lacks_index =
            self.index == Some(GRADESCOPE_INDEX) && !names.contains(&GRADESCOPE_INDEX);
        if lacks_index {
            return names.iter().map(|_| Fit::Foreign).collect();
        }
        let patterns: Vec<Regex> = self.patterns.iter().map(|pattern| compiled(pattern)).collect();
        let mut fits: Vec<Fit> = names.iter().map(|name| self.fit(name, &patterns)).collect();
        if self.has_title {
            remove_title(&mut fits);
        }
        fits
    }

    fn fit(&self, name: &str, patterns: &[Regex]) -> Fit {
        if self.index == Some(name) {
            return Fit::Index;
        }
        let Some(parts) = patterns.iter().find_map(|pattern| pattern.captures(name)) else {
            return Fit::Foreign;
        };
        let part = |group| parts.name(group).map(|found| found.as_str().to_owned());
        Fit::Submission(Label {
            student: part("student").unwrap_or_default(),
            id: part("id").unwrap_or_default(),
            attempt: part("attempt")
                .map(|date| sortable(&date).unwrap_or(date))
                .unwrap_or_default(),
            file: part("file"),
        })
    }
}

/// Brightspace's `Oct 2, 2025 914 PM` as `2025-10-02 21:14`.
fn sortable(date: &str) -> Option<String> {
    const MONTHS: &str = "JanFebMarAprMayJunJulAugSepOctNovDec";
    let pattern = compiled(r"^([A-Z][a-z]{2})\w* (\d+), (\d{4}) (\d{1,2})(\d\d) ([AP]M)$");
    let (_, [month, day, year, hour, minute, half]) = pattern.captures(date)?.extract();
    let month = MONTHS.find(month)? / 3 + 1;
    let hour = hour.parse::<u32>().ok()? % 12 + if half == "PM" { 12 } else { 0 };
    Some(format!("{year}-{month:02}-{day:0>2} {hour:02}:{minute}"))
}

/// Removes the words with which all the students' names begin. A title and a user name may both
/// have underscores, so one name alone does not show where the title ends.
fn remove_title(fits: &mut [Fit]) {
    let mut students = Vec::new();
    for fit in fits {
        if let Fit::Submission(label) = fit {
            students.push(&mut label.student);
        }
    }
    let Some(first) = students.first().map(|first| first.to_string()) else { return };
    let mut titles = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    let title = titles.find(|title| students.iter().all(|student| student.starts_with(title)));
    for student in students {
        student.drain(..title.map_or(0, str::len));
    }
}

/// The names of the submitters of each folder, from Gradescope's index.
pub(super) fn gradescope_submitters(index: &str) -> HashMap<&str, Vec<&str>> {
    let mut submitters: HashMap<&str, Vec<&str>> = HashMap::new();
    let mut folder = "";
    for line in index.lines() {
        if let Some(name) = line.trim_start_matches([' ', '-']).strip_prefix(":name: ") {
            submitters.entry(folder).or_default().push(name.trim_matches(['"', '\'']));
        } else if !line.starts_with(' ') {
            folder = line.trim_end_matches(':');
        }
    }
    submitters
}

fn compiled(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the patterns in this file are valid")
}
