rust:
  name: Rust
  extensions: [rs]
  comments: '//.*|/\*[\s\S]*?\*/|''"''|"(?:\\[\s\S]|[^"\\])*"'
  entry: '\bfn\s+main\s*\('
  tools: [rustc]
  install: Rust (from rustup.rs)
  # The C compiler is the linker.
  uses: [c]
  windows:
    uses: []
  ask: [--print, sysroot]
  path: ['{answer}/bin']
  flags: [-Copt-level=3, --edition=2021, -Awarnings]
  build: [rustc, '{flags}', --crate-name=program, '{main}', -o, '{program}']
  run: ['{program}']
  example:
    main.rs: |
      fn main() {
          let line = std::io::stdin().lines().next().unwrap().unwrap();
          println!("{}", line.parse::<u32>().unwrap() + 1);
      }
  out_of_memory: 'memory allocation of \d+ bytes failed'
  repairs:
    - code: newer-standard
      note: built on a second try, as Rust 2024
      when_error: 'Rust 2024|edition 2024'
      drop: [--edition=2021]
      flags: [--edition=2024]

cargo:
  like: rust
  name: Rust (Cargo)
  project: Cargo.toml
  # Crates that were fetched before can be used. The rest of Cargo's home, with its tokens, cannot.
  read: ['{cargo_home}/registry']
  installed: ['{cargo_home}/registry/cache/*']
  links:
    cargo-home/registry: '{cargo_home}/registry'
  environment:
    CARGO_HOME: '{out}/cargo-home'
  # Few users may make links there, and nothing is confined.
  windows:
    links: {}
    environment:
      CARGO_HOME: '{cargo_home}'
  flags: []
  build: [cargo, build, --release, --offline, --quiet, --manifest-path, '{main}', --target-dir, '{out}', '{flags}']
  products: release
  repairs: []
  example:
    Cargo.toml: 'package = { name = "example", version = "0.1.0", edition = "2021" }'
    src/main.rs: |
      fn main() {
          let line = std::io::stdin().lines().next().unwrap().unwrap();
          println!("{}", line.parse::<u32>().unwrap() + 1);
      }
  causes:
    - when: '(?:no matching package named|failed to download|failed to select a version for the requirement) `([\w-]+)'
      say: it needs the crate $1, and builds have no network; fetch it first with `cargo fetch`
