name: Installers

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    # The build runs only on systems at least as new as the one that made it, so an old one does.
    container:
      image: debian:12
      # The proof makes namespaces and a root of its own.
      options: --privileged
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - name: Install Python, Qt's libraries and the tools
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates python3-venv libpython3.11 \
            binutils xz-utils debootstrap iproute2
          python3 installer/start.py --version
      - run: python3 installer/build.py
      - name: Install, try and remove on a clean Debian
        run: installer/linux/prove.sh
      - uses: actions/upload-artifact@v7
        with:
          name: moondice-linux
          path: dist/
          if-no-files-found: error

  others:
    strategy:
      fail-fast: false
      matrix:
        # A Mac build is for one kind of processor: Apple silicon, and then Intel.
        os: [windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress

      - run: python installer/build.py

      - name: Install and try on Windows
        if: runner.os == 'Windows'
        run: |
          powershell -Command 'Start-Process (Get-Item dist/*-setup.exe).FullName /S -Wait'
          installer/smoke.sh "$(cygpath "$LOCALAPPDATA")/Programs/Moondice/moondice.exe"
      - name: Mount and try on macOS
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -mountpoint /Volumes/Moondice
          app=/Volumes/Moondice/Moondice.app/Contents
          plutil -extract NSCameraUsageDescription raw "$app/Info.plist"
          installer/smoke.sh "$app/MacOS/moondice"

      - uses: actions/upload-artifact@v7
        with:
          name: moondice-${{ matrix.os }}
          path: dist/
          if-no-files-found: error
