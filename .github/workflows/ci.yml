# Runs every check. A tag such as v1.2.0 also publishes the archives and the image.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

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
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup component add clippy rustfmt
      - run: .ci/run

  build:
    if: github.ref_type == 'tag'
    needs: checks
    strategy:
      matrix:
        include:
          - { architecture: amd64, runner: ubuntu-24.04 }
          - { architecture: arm64, runner: ubuntu-24.04-arm }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - name: Make the archive on Debian 12, whose C library is old enough
        run: docker run --rm -v "$PWD:/project" -w /project rust:1.95-bookworm scripts/make-archive
      - name: Check that the tag is the version in Cargo.toml
        run: ls target/archive/cardduel-"${GITHUB_REF_NAME#v}"-linux-*.tar.gz
      - run: scripts/try-archive target/archive/*.tar.gz
      - name: Build the image
        env:
          NAME: cardduel:${{ matrix.architecture }}
        run: |
          docker build --tag "$NAME" .
          docker run --rm "$NAME" --version
          docker save --output "${NAME/:/-}.image" "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.architecture }}
          path: target/archive/*
      - uses: actions/upload-artifact@v4
        with:
          name: image-${{ matrix.architecture }}
          path: "*.image"

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Publish the archives
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*.tar.gz ./*.sha256
      - name: Publish one image for both architectures
        env:
          IMAGE: ${{ vars.IMAGE }}
          REGISTRY_USER: ${{ vars.REGISTRY_USER || github.actor }}
          REGISTRY_TOKEN: ${{ secrets.REGISTRY_TOKEN || github.token }}
        run: |
          version=${IMAGE:?set this repository variable to REGISTRY/OWNER/cardduel}:${GITHUB_REF_NAME#v}
          docker login "${IMAGE%%/*}" --username "$REGISTRY_USER" --password-stdin <<<"$REGISTRY_TOKEN"
          for architecture in amd64 arm64; do
            docker load --input "cardduel-$architecture.image"
            docker tag "cardduel:$architecture" "$version-$architecture"
            docker push "$version-$architecture"
          done
          docker buildx imagetools create --tag "$version" --tag "$IMAGE:latest" "$version"-{amd64,arm64}
