//! Runs the binary, in folders that are removed afterwards.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

/// What a run of the binary left behind.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        assert_eq!(self.status, 0, "{self:#?}");
        self
    }

    /// Asserts status 2 and a message that holds all the words.
    #[track_caller]
    pub fn is_refused(&self, words: &[&str]) {
        assert_eq!(self.status, 2, "{self:#?}");
        for word in words {
            assert!(self.stderr.contains(word), "no {word:?} in:\n{}", self.stderr);
        }
    }
}

pub const BINARY: &str = env!("CARGO_BIN_EXE_viewcone");

/// Runs the binary in the repository's root.
pub fn viewcone(args: impl IntoIterator<Item: AsRef<OsStr>>) -> Run {
    Run::of(Command::new(BINARY).args(args))
}

/// The subcommands that `--help` lists.
pub fn subcommands() -> Vec<String> {
    let help = viewcone(["--help"]).succeeds().stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    let commands: Vec<String> = names.filter(|name| *name != "help").map(String::from).collect();
    assert!(commands.len() > 4, "{help}");
    commands
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, with the folders on the way to it.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs the binary in this folder.
    pub fn viewcone(&self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Run {
        Run::of(Command::new(BINARY).current_dir(&self.0).args(args))
    }
}

/// The level that uses every feature, in a folder with its config, as `version_1.ron`.
pub fn every_feature() -> Folder {
    let folder = Folder::new();
    folder.write("version_1.ron", include_str!("../data/version_1.ron"));
    folder.write("version_1_config.ron", include_str!("../data/version_1_config.ron"));
    folder
}
