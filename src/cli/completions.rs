//! `viewcone completions`: a script for a shell.

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Outcome, Status, output};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  viewcone completions bash > ~/.local/share/bash-completion/completions/viewcone
  viewcone completions fish > ~/.config/fish/completions/viewcone.fish")]
pub struct Args {
    /// The shell to complete in
    shell: Shell,
}

pub fn run(args: Args) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "viewcone", &mut script);
    output::print(String::from_utf8(script)?)?;
    Ok(Status::Success)
}
