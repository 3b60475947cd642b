//! `cargo bench` prints the whole table of performance, from one run.
//!
//! Each peer gets the same input, and its answer is compared. It needs `g++`, and `python3` with
//! numpy and scipy. `cargo bench -- walks` runs one group.

mod building;
mod commands;
mod dungeons;
mod ends;
mod levels;
mod making;
mod mechanics;
mod routes;
mod scripts;
mod timing;
mod walks;

const GROUPS: &[(&str, fn())] = &[
    ("dungeons", dungeons::right_and_down),
    ("lanes", dungeons::lanes),
    ("walks", walks::run),
    ("ends", ends::run),
    ("routes", routes::run),
    ("potions", dungeons::potions),
    ("levels", levels::run),
    ("mechanics", mechanics::run),
    ("building", building::run),
    ("random", making::random_grids),
    ("reading", making::reading),
    ("design", making::designs),
    ("scripts", scripts::run),
    ("commands", commands::run),
];

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    println!("Built with the profile `{}`.\n", env!("PROFILE_NAME"));
    println!("| work | ours | beside | theirs | theirs ÷ ours |\n|---|---|---|---|---|");
    for (name, run) in GROUPS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            run();
        }
    }
}
