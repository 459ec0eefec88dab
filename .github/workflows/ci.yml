# Builds and tests on three systems. `.ci/run` also has the corpus tests, loom and the sanitizer.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  CARGO_INCREMENTAL: "0"
  CARGO_PROFILE_DEV_DEBUG: "false"
  CARGO_TERM_COLOR: always
  RUSTUP_TOOLCHAIN: "1.95.0"

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    # The tests of pictures and windows were written against Debian 12's Mesa and X server.
    container:
      image: rust:1.95.0-bookworm
      options: --init --shm-size 1g
    steps:
      - uses: actions/checkout@v5
      - run: rustup component add clippy rustfmt
      - uses: Swatinem/rust-cache@v2
      - run: cargo fmt --all --check
      - run: scripts/test --locked --no-fail-fast
      - run: cargo clippy --locked --workspace --all-targets -- -D warnings
      - run: scripts/api --check
      - run: scripts/samples
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() }}
        with:
          name: samples
          path: |
            target/samples/*.png
            target/samples/*.log
          if-no-files-found: ignore

  # These machines have no Vulkan driver, so nothing is drawn.
  others:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - {name: windows, runner: windows-2022}
          - {name: macos, runner: macos-15}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy --no-self-update
      - uses: Swatinem/rust-cache@v2
      - run: cargo build --locked --workspace --bins
      - name: Run each sample with no window, to one state on any number of threads
        run: |
          for main in samples/src/bin/*/main.rs samples/*/Cargo.toml; do
            sample=$(basename "$(dirname "$main")")
            one=$("target/debug/$sample" --headless --frames 60 --state-hash --threads 1 | grep state-hash)
            four=$("target/debug/$sample" --headless --frames 60 --state-hash --threads 4 | grep state-hash)
            echo "$sample: $one, $four"
            test "$one" = "$four"
          done
      - name: Test the crates that draw nothing
        if: ${{ !cancelled() }}
        run: >-
          cargo test --locked --no-fail-fast
          -p leveret-ai -p leveret-assets -p leveret-audio -p leveret-core -p leveret-physics
          -p leveret-sheets -p leveret-systems -p leveret-ui -p tutorial
      - if: ${{ !cancelled() }}
        run: cargo clippy --locked --workspace --all-targets -- -D warnings
