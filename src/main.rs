fn main() -> std::process::ExitCode {
    tile_judge::cli::main()
}
