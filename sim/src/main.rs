//! The `fledgling` program.

fn main() -> std::process::ExitCode {
    fledgling::commands::main()
}
