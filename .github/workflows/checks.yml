name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: bash .ci/run

  versions:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { python: "3.11", script: check-oldest.sh }
          - { python: "3.15", script: check-wheel.sh }
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - name: Set up as the README says, which installs Qt's libraries
        run: python3 installer/start.py --version
      - run: installer/${{ matrix.script }}
