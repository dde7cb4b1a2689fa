name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # The oldest Rust that Cargo.toml allows.
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  test:
    name: Test (${{ matrix.runner }}, Node ${{ matrix.node }})
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
        node: [24]
        include:
          - { runner: ubuntu-24.04, node: 20 }
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal -c clippy,rustfmt -t wasm32-unknown-unknown
      - uses: mamba-org/setup-micromamba@v3
        if: runner.os == 'Linux'
      - name: Install the tests' tools, and allow the user namespaces that isolate them
        if: runner.os == 'Linux'
        run: .ci/install && sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm run ci:test
      - name: Run the tests that mount or change user
        if: runner.os == 'Linux'
        run: sudo "$(command -v node)" scripts/test-as-root.mjs
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: snapshots-${{ matrix.runner }}-${{ matrix.node }}
          path: target/platform

  binary:
    name: Build ${{ matrix.suffix }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - { suffix: linux-x64-gnu, target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04 }
          - { suffix: linux-x64-musl, target: x86_64-unknown-linux-musl, runner: ubuntu-24.04 }
          - { suffix: linux-arm64-gnu, target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm }
          - { suffix: linux-arm64-musl, target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm }
          - { suffix: darwin-x64, target: x86_64-apple-darwin, runner: macos-15-intel }
          - { suffix: darwin-arm64, target: aarch64-apple-darwin, runner: macos-15 }
          - { suffix: win32-x64-msvc, target: x86_64-pc-windows-msvc, runner: windows-2025 }
          - { suffix: win32-arm64-msvc, target: aarch64-pc-windows-msvc, runner: windows-11-arm }
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal -t ${{ matrix.target }}
      - run: npm ci --ignore-scripts
      - run: npm run release:binaries -- --to-publish ${{ matrix.suffix }}
      - uses: actions/upload-artifact@v7
        with:
          name: binary-${{ matrix.suffix }}
          # The wildcard keeps the platform's folder in the artifact.
          path: npm/*/*.node
          if-no-files-found: error
      - uses: actions/upload-artifact@v7
        with:
          name: standalone-${{ matrix.suffix }}
          path: target/standalone/*
          if-no-files-found: error

  pack:
    name: Pack and rehearse
    needs: binary
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
          # The rehearsal installs from this checkout's git URL.
          fetch-depth: 0
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v3
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal -t wasm32-unknown-unknown
      - uses: actions/download-artifact@v8
        with:
          pattern: binary-*
          path: npm
          merge-multiple: true
      - uses: actions/download-artifact@v8
        with:
          pattern: standalone-*
          path: target/standalone
          merge-multiple: true
      - run: npm ci --ignore-scripts
      - run: npm run ci:pack
        env:
          PACKAGE_NAME: ${{ vars.PACKAGE_NAME }}
      - uses: actions/upload-artifact@v7
        with:
          name: tarballs
          path: target/tarballs
          if-no-files-found: error

  installed:
    name: Run what ships (${{ matrix.runner }})
    needs: pack
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 15
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025, windows-11-arm]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: actions/download-artifact@v8
        with:
          name: tarballs
          path: target/tarballs
      - uses: actions/download-artifact@v8
        with:
          pattern: standalone-*
          path: target/standalone
          merge-multiple: true
      - run: npm run release:runtimes -- host
      - name: The same on musl
        if: runner.os == 'Linux'
        run: docker run --rm -v "$PWD:/app:ro" -w /app node:24-alpine node scripts/release/runtimes.mjs host
