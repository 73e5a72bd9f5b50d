# Runs every check.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    # .ci/run installs Debian's packages, and some tests make Linux namespaces.
    container:
      image: rust:1.95-bookworm
      options: --privileged --init --shm-size 1g
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: rustup component add clippy rustfmt
      - run: .ci/run
