//! What all subcommands share.

use std::process::{Command, Stdio};

use crate::support::{BINARY, Folder, subcommands, viewcone};

#[test]
fn every_subcommand_has_help_with_examples() {
    for command in subcommands() {
        let help = viewcone([&command, "--help"]).succeeds().stdout;
        assert!(help.contains(&format!("Examples:\n  viewcone {command} ")), "{help}");
    }
}

#[test]
fn the_version_and_completions_are_printed() {
    assert_eq!(
        viewcone(["--version"]).stdout.trim(),
        concat!("viewcone ", env!("CARGO_PKG_VERSION"))
    );
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(viewcone(["completions", shell]).succeeds().stdout.contains("export"));
    }
}

#[test]
fn a_misspelt_command_is_not_taken_for_a_file() {
    viewcone(["exprot"]).is_refused(&["did you mean `export`"]);
    viewcone(["exprot", "yard.ron"]).is_refused(&["did you mean `export`"]);
    viewcone(["nowhere.ron"]).is_refused(&["nowhere.ron"]);
}

#[test]
fn a_refusal_shows_the_line_and_changes_nothing() {
    let folder = Folder::new();
    let untidy = "Level(version:1)";
    folder.write("good.ron", untidy);
    folder.write("bad.ron", "Level(\n    version: 1,\n    spase: TwoD,\n)");
    let run = folder.viewcone(["fmt", "good.ron", "bad.ron"]);
    run.is_refused(&["bad.ron:3:5", "did you mean `space`", "spase: TwoD,", "^^^^^"]);
    assert_eq!(folder.read("good.ron"), untidy);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(BINARY);
    let output = command
        .args(["completions", "bash"])
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]));
}
