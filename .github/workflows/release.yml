name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

concurrency: release

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  publish:
    name: Publish with provenance
    needs: ci
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    environment: npm
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: actions/download-artifact@v8
        with:
          name: tarballs
          path: target/tarballs
      # Each package trusts this workflow as its publisher, so there is no token.
      - run: npm run release:publish -- --provenance

  attach:
    name: Attach the standalone commands
    needs: publish
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: actions/download-artifact@v8
        with:
          pattern: standalone-*
          path: target/standalone
          merge-multiple: true
      - run: npm run release:attach
        env:
          GH_TOKEN: ${{ github.token }}
