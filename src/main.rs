//! The `counterdice` command.

fn main() -> std::process::ExitCode {
    counterdice::cli::main()
}
