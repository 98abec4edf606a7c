//! The `viewcone` program: the editor and the command line.

fn main() -> std::process::ExitCode {
    viewcone::cli::main()
}
