fn main() -> std::process::ExitCode {
    d66::main()
}
