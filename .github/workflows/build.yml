# Builds and tests on Linux, Windows and macOS, and attaches the packages to a tag's release.
name: Build

on:
  push:
    branches: [main]
    tags: ['*']
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # The oldest supported glibc. The chroot and the install test need mounts.
    container:
      image: debian:12
      options: --privileged
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v6
      - run: git config --system --add safe.directory '*'
      - run: .ci/run
      - run: ./quickstart deb
      - run: ./quickstart archive --with-gimp3
      - uses: actions/upload-artifact@v7
        with:
          name: linux
          path: |
            gegl-sharpe_*.deb
            gegl-sharpe-*.tar.gz
          if-no-files-found: error

  windows:
    runs-on: windows-latest
    timeout-minutes: 60
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - run: git config --global core.autocrlf false
        shell: pwsh
      - uses: actions/checkout@v6
      # The environment that the official GIMP is built in.
      - uses: msys2/setup-msys2@v2
        with:
          msystem: CLANG64
          install: zip
          pacboy: cc:p gegl:p gettext-tools:p gimp:p jq:p libtiff:p llvm-tools:p meson:p nsis:u pkgconf:p
      - run: ./quickstart test
      - run: PATH=$PATH:/ucrt64/bin ./quickstart windows
      - uses: actions/upload-artifact@v7
        with:
          name: windows
          path: gegl-sharpe-*-windows-*
          if-no-files-found: error

  macos:
    runs-on: macos-latest
    timeout-minutes: 60
    env:
      MACOSX_DEPLOYMENT_TARGET: '11.0'
    steps:
      - uses: actions/checkout@v6
      - run: brew install gegl gettext jq libtiff meson pkgconf
      - run: ./quickstart test
      - run: ./quickstart archive
      - uses: actions/upload-artifact@v7
        with:
          name: macos
          path: gegl-sharpe-*.tar.gz
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [linux, windows, macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes gegl-sharpe*
        env:
          GH_TOKEN: ${{ github.token }}
