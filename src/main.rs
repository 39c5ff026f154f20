//! The `baudcade` command.

fn main() -> std::process::ExitCode {
    baudcade::main()
}
