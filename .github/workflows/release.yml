# A tag such as v1.2.0 publishes the archives and the image. Every job can be run again.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

concurrency: release

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  checks:
    uses: ./.github/workflows/ci.yml

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: linux-x86_64, runner: ubuntu-24.04 }
          - { system: linux-aarch64, runner: ubuntu-24.04-arm }
          - { system: macos-apple-silicon, runner: macos-15 }
          - { system: macos-intel, runner: macos-15-intel }
          - { system: windows, runner: ubuntu-24.04 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - name: Build for Linux on Debian 12, whose C library is old enough
        if: startsWith(matrix.system, 'linux')
        run: docker run --rm -v "$PWD:/project" -w /project rust:1.95-bookworm scripts/make-archive
      - name: Build for Windows with the tools that scripts/try-windows uses
        if: matrix.system == 'windows'
        run: |
          docker run --rm -v "$PWD:/project" -w /project rust:1.95-bookworm bash -ec '
            apt-get update && apt-get install -y gcc-mingw-w64-x86-64-win32 nasm zip
            rustup target add x86_64-pc-windows-gnu
            CARGO_BUILD_TARGET=x86_64-pc-windows-gnu scripts/make-archive'
      - name: Build for macOS
        if: startsWith(matrix.system, 'macos')
        env:
          MACOSX_DEPLOYMENT_TARGET: "11.0"
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
          scripts/make-archive
      - name: Check that the tag is the version in Cargo.toml
        run: ls target/archive/cardduel-"${GITHUB_REF_NAME#v}"-${{ matrix.system }}.*
      - uses: actions/upload-artifact@v7
        with:
          name: archive-${{ matrix.system }}
          path: target/archive/*
          overwrite: true

  play:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: linux-x86_64, runner: ubuntu-24.04 }
          - { system: linux-aarch64, runner: ubuntu-24.04-arm }
          - { system: macos-apple-silicon, runner: macos-15 }
          - { system: macos-intel, runner: macos-15-intel }
          - { system: windows, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: archive-${{ matrix.system }}
          path: archive
      - run: rm archive/*.sha256 && scripts/try-archive archive/*

  image:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { architecture: amd64, runner: ubuntu-24.04 }
          - { architecture: arm64, runner: ubuntu-24.04-arm }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - name: Build the image, and play a duel on it
        env:
          NAME: cardduel:${{ matrix.architecture }}
        run: |
          docker build --tag "$NAME" --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" .
          docker run --detach --env THROWAWAY=on --publish 127.0.0.1:8000:8000 "$NAME"
          curl --silent --fail --retry 20 --retry-all-errors --retry-delay 1 http://127.0.0.1:8000/readyz
          scripts/play-duel http://127.0.0.1:8000
          docker save --output "${NAME/:/-}.image" "$NAME"
      - uses: actions/upload-artifact@v7
        with:
          name: image-${{ matrix.architecture }}
          path: "*.image"
          overwrite: true

  publish:
    needs: [checks, play, image]
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Publish one image for both architectures, in the repository's own registry
        run: |
          registry=ghcr.io
          image=$registry/${GITHUB_REPOSITORY,,}
          version=$image:${GITHUB_REF_NAME#v}
          docker login "$registry" --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          for architecture in amd64 arm64; do
            docker load --input "cardduel-$architecture.image"
            docker tag "cardduel:$architecture" "$version-$architecture"
            docker push "$version-$architecture"
          done
          docker buildx imagetools create --tag "$version" --tag "$image:latest" "$version"-{amd64,arm64}
      - name: Publish the archives, as a draft until all are there
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber ./*.zip ./*.tar.gz ./*.sha256
          gh release edit "$GITHUB_REF_NAME" --draft=false
