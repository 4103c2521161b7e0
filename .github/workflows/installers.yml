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
  build:
    strategy:
      fail-fast: false
      matrix:
        # The Linux build runs only on systems at least as new as the one that made it.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"

      - name: Install Qt's libraries and debootstrap
        if: runner.os == 'Linux'
        run: |
          python installer/start.py --version
          sudo apt-get update
          sudo apt-get install --yes debootstrap debian-archive-keyring
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress

      - run: python installer/build.py

      - name: Install, try and remove on a clean Debian
        if: runner.os == 'Linux'
        run: sudo installer/linux/prove.sh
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

      - uses: actions/upload-artifact@v4
        with:
          name: moondice-${{ runner.os }}
          path: dist/
          if-no-files-found: error
