name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends texlive-latex-recommended ffmpeg
      - run: .ci/run

  lowest:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: make test-lowest

  # The newest release of every dependency, as a user's `pip install` gets them.
  systems:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: ubuntu-latest, python: "3.14"}
          - {os: macos-latest, python: "3.13"}
          - {os: windows-latest, python: "3.13"}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'macOS'
        run: brew install libomp # LightGBM's wheel needs it
      - run: python -m pip install ".[dev]"
      - run: privml run table5.1 weak.knn --quick
      # The manual's tests need make and a POSIX layout of the environment.
      - run: python -m pytest --numprocesses auto --quiet ${{ runner.os == 'Windows' && '--ignore tests/test_docs.py' || '' }}
        env:
          PYTHONUTF8: "1"
