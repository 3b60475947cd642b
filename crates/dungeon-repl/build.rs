//! Finds the bundled scripts. A package holds them in `scripts`. In the repository that is a link
//! to the workspace's folder, which a clone without symbolic links turns into a file.

use std::path::Path;

fn main() {
    let folder = if Path::new("scripts").is_dir() { "scripts" } else { "../../scripts" };
    println!("cargo::rustc-env=SCRIPTS_FOLDER={folder}");
    // For the benchmark. Cargo names the profile only in this path: PROFILE/build/PACKAGE/out.
    let out = std::env::var("OUT_DIR").unwrap_or_default();
    let profile = Path::new(&out).iter().nth_back(3).unwrap_or_default();
    println!("cargo::rustc-env=PROFILE_NAME={}", profile.display());
    println!("cargo::rerun-if-changed=build.rs");
}
