# Builds `isel` for Linux, macOS and Windows. A tag such as v0.2.0 also publishes the binaries.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest image, so that the binary needs no recent glibc.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: isel${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          targets: ${{ matrix.target }}
      - run: cargo build --release --locked --package isel --target "$TARGET"
      - name: Pack it
        run: |
          mkdir packed
          cp "target/$TARGET/release/$PROGRAM" LICENSE packed
          tar -czf "isel-$TARGET.tar.gz" -C packed "$PROGRAM" LICENSE
      - name: See that it answers the README's question
        working-directory: listings/01-first-selection/backwards
        run: |
          "$GITHUB_WORKSPACE/packed/$PROGRAM" why backwards.td mul_sub.dag --instruction MSUB \
            -I ../../shared/toy | grep -F 'the wrong way round'
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: isel-*.tar.gz

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          sha256sum isel-*.tar.gz >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes "See CHANGELOG.md." isel-*.tar.gz SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
