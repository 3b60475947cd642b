//! Keeps a student's program away from the teacher's files and from other students.
//!
//! On every system the program gets a folder of its own and a nearly empty environment. On Linux
//! it is also confined by Landlock, so that it can write only to that folder, read only what it
//! needs, and use no TCP.

#[cfg_attr(not(target_os = "linux"), path = "unconfined.rs")]
mod confinement;

use std::env;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

pub(super) use confinement::shortfall;

/// The folders that every program may read, where they exist.
const SYSTEM_FOLDERS: &str =
    "/bin /etc /lib /lib32 /lib64 /proc /sbin /sys /usr /gnu/store /nix/store /snap";

/// The parts of an installation that a tool reads. Its whole prefix is not opened, since that may
/// be the teacher's home or project.
const INSTALLED_PARTS: [&str; 9] =
    ["bin", "conf", "etc", "include", "jre", "lib", "lib64", "libexec", "pyvenv.cfg"];

/// The variables that are passed on, since tools need them to start or to choose an encoding.
const INHERITED_VARIABLES: [&str; 7] =
    ["DEVELOPER_DIR", "LANG", "LC_ALL", "LC_CTYPE", "LD_LIBRARY_PATH", "SDKROOT", "SYSTEMROOT"];

/// The variables that name a home or a temporary folder on some system.
const FOLDER_VARIABLES: [&str; 5] = ["HOME", "TEMP", "TMP", "TMPDIR", "USERPROFILE"];

/// Where a language's tools are installed.
#[derive(Debug, Default)]
pub(super) struct Installation {
    /// The folder of its programs, which comes first on the PATH.
    pub(super) programs: PathBuf,
    /// Folders laid out as `/usr` is, with `bin` and `lib`.
    pub(super) prefixes: Vec<PathBuf>,
    /// Further folders that it reads.
    pub(super) libraries: Vec<PathBuf>,
    pub(super) variables: Vec<(&'static str, OsString)>,
}

impl Installation {
    /// The installation that has this program in its `bin`, or a link to it.
    pub(super) fn of_program(program: &Path) -> Self {
        let target = program.canonicalize().unwrap_or(program.to_owned());
        let prefixes = [program, &target].into_iter().filter_map(|path| path.ancestors().nth(2));
        Self {
            programs: program.parent().unwrap_or(program).to_owned(),
            prefixes: prefixes.map(Path::to_owned).collect(),
            ..Self::default()
        }
    }
}

/// What one student's programs may use.
#[derive(Debug)]
pub(super) struct Sandbox {
    /// The current, home and temporary folder.
    home: PathBuf,
    writable: Vec<PathBuf>,
    readable: Vec<PathBuf>,
    /// The folder of the whole class, which stays closed even if it lies in a readable one.
    class_folder: PathBuf,
    search_path: Vec<PathBuf>,
    variables: Vec<(&'static str, OsString)>,
}

impl Sandbox {
    /// `own_folder` holds the copy of the student's files, and `home` is that or lies inside it.
    pub(super) fn new(own_folder: &Path, home: PathBuf, class_folder: PathBuf) -> Self {
        let mut sandbox = Self {
            home,
            writable: vec![own_folder.to_owned()],
            readable: Vec::new(),
            class_folder,
            search_path: paths_in("PATH"),
            variables: Vec::new(),
        };
        let system = SYSTEM_FOLDERS.split(' ').map(PathBuf::from);
        for folder in system.chain(paths_in("LD_LIBRARY_PATH")) {
            sandbox.allow_reading(&folder);
        }
        sandbox
    }

    pub(super) fn home(&self) -> &Path {
        &self.home
    }

    pub(super) fn allow_writing(&mut self, folder: &Path) {
        self.writable.push(folder.to_owned());
    }

    /// Lets the programs use a language's tools.
    pub(super) fn admit(&mut self, installation: Installation) {
        for prefix in &installation.prefixes {
            for part in INSTALLED_PARTS {
                self.allow_reading(&prefix.join(part));
            }
        }
        for folder in installation.libraries.iter().chain([&installation.programs]) {
            self.allow_reading(folder);
        }
        self.search_path.insert(0, installation.programs);
        self.variables.extend(installation.variables);
    }

    /// Opens a file or a folder, apart from the class's folder if that lies inside it.
    fn allow_reading(&mut self, path: &Path) {
        let Ok(path) = path.canonicalize() else { return };
        if !self.class_folder.starts_with(&path) {
            self.readable.push(path);
        } else if path != self.class_folder {
            for entry in path.read_dir().into_iter().flatten().flatten() {
                if !entry.path().is_symlink() {
                    self.allow_reading(&entry.path());
                }
            }
        }
    }

    /// A command with this sandbox's folder and environment. It is confined when it is spawned.
    pub(super) fn command(&self, program: &OsStr) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.home).env_clear();
        for name in INHERITED_VARIABLES {
            if let Some(value) = env::var_os(name) {
                command.env(name, value);
            }
        }
        for name in FOLDER_VARIABLES {
            command.env(name, &self.home);
        }
        // A compiler must not pick a linker from a folder that it cannot open.
        let usable = self.search_path.iter().filter(|folder| self.can_read(folder));
        command.env("PATH", env::join_paths(usable).unwrap_or_default());
        command.envs(self.variables.iter().cloned());
        command
    }

    fn can_read(&self, folder: &Path) -> bool {
        let folder = folder.canonicalize().unwrap_or_default();
        !cfg!(target_os = "linux") || self.readable.iter().any(|open| folder.starts_with(open))
    }

    pub(super) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        confinement::spawn(command, &self.readable, &self.writable)
    }
}

/// The absolute paths in a variable such as PATH.
pub(super) fn paths_in(variable: &str) -> Vec<PathBuf> {
    let list = env::var_os(variable).unwrap_or_default();
    env::split_paths(&list).filter(|path| path.is_absolute()).collect()
}
