# For a version's tag: builds an archive and a wheel for each system, and attaches them to a draft
# release. Started by hand, it only builds them.
name: release
on:
  push:
    tags: ['v[0-9]+.[0-9]+.[0-9]+']
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A static binary runs with any C library, so its wheel is tagged for both kinds.
          - target: x86_64-unknown-linux-musl
            runner: ubuntu-24.04
            wheel-flags: --compatibility manylinux2014 musllinux_1_1
          - target: aarch64-unknown-linux-musl
            runner: ubuntu-24.04-arm
            wheel-flags: --compatibility manylinux2014 musllinux_1_1
          - target: aarch64-apple-darwin
            runner: macos-15
          - target: x86_64-apple-darwin
            runner: macos-15-intel
          - target: x86_64-pc-windows-msvc
            runner: windows-2025
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: '3.13'
      - name: Install the tools
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET"
          rustup default stable
          cargo install --locked cargo-dist@0.34.0
          pip install maturin==1.12.6
      - name: Build the archive
        run: dist build --artifacts local --target "$TARGET"
      - name: Build the wheel
        run: maturin build --target "$TARGET" --out target/distrib ${{ matrix.wheel-flags }}
      - name: Install the wheel, and run a program with it
        run: |
          pip install target/distrib/*.whl
          judge run cases/homework tests/solvers/layered_bfs.py --time-limit 10s
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: |
            target/distrib/*.tar.xz*
            target/distrib/*.zip*
            target/distrib/*.whl
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
