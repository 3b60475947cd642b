//! Finds the bundled scripts. A package holds them in `scripts`. In the repository that is a link to
//! the workspace's folder, which a clone without symbolic links turns into a file.

use std::path::Path;

fn main() {
    let folder = if Path::new("scripts").is_dir() { "scripts" } else { "../../scripts" };
    println!("cargo::rustc-env=SCRIPTS_FOLDER={folder}");
    println!("cargo::rerun-if-changed=build.rs");
}
