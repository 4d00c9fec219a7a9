name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  archive:
    strategy:
      matrix:
        include:
          - { target: x86_64-unknown-linux-musl, runner: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm }
          - { target: x86_64-pc-windows-gnu, runner: ubuntu-24.04 }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-apple-darwin, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: scripts/release ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/

  downloads:
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with: { path: dist, pattern: "{x86_64,aarch64}-*", merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}

  image:
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with: { path: dist, pattern: "*-linux-musl", merge-multiple: true }
      - run: buildah login --username "$GITHUB_ACTOR" --password-stdin ghcr.io <<<"$TOKEN"
        env:
          TOKEN: ${{ github.token }}
      # An image's name has to be in lower case.
      - run: |
          image=docker://ghcr.io/${GITHUB_REPOSITORY,,}
          scripts/image "$image:$GITHUB_REF_NAME,$image:latest" dist/*.tar.gz

  pages:
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v5
        with: { name: x86_64-unknown-linux-musl }
      - uses: actions/configure-pages@v5
        id: pages
      - run: tar -xzf ./*.tar.gz --strip-components 1 && ./chefdash export site --public-url "$PAGES_URL"
        env:
          PAGES_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v4
        with: { path: site }
      - uses: actions/deploy-pages@v4
        id: deployment
