name: Checks

on: [push, pull_request]

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    # Debian, because Ubuntu has Chromium and Firefox only as snaps. This image brings git and Go.
    container:
      image: golang:1.25-trixie
      options: --init --shm-size=2g
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # tests check out earlier releases
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: apt-get update -qq && apt-get install -y -qq python3-venv
      - run: .ci/run
