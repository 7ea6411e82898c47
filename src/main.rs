fn main() -> std::process::ExitCode {
    egalife::main()
}
