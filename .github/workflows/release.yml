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
      - name: Check the name and the tag
        env:
          PACKAGE_NAME: ${{ vars.PACKAGE_NAME }}
        run: |
          packed=$(jq -r '"\(.name) v\(.version)"' target/tarballs/release.json)
          if [ "$packed" != "$PACKAGE_NAME $GITHUB_REF_NAME" ]; then
            echo "::error::Packed $packed, but the variable PACKAGE_NAME is '$PACKAGE_NAME' and the tag is $GITHUB_REF_NAME."
            exit 1
          fi
      # Each package trusts this workflow as its publisher, so there is no token.
      - run: node scripts/release/publish.mjs target/tarballs --provenance

  attach:
    name: Attach the standalone commands
    needs: publish
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: standalone-*
          merge-multiple: true
      - name: Create the GitHub release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum detect-agent-* > SHA256SUMS
          if gh release view "$GITHUB_REF_NAME" > /dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" --clobber detect-agent-* SHA256SUMS
          else
            flags=(--verify-tag --generate-notes)
            if [[ $GITHUB_REF_NAME == *-* ]]; then flags+=(--prerelease); fi
            gh release create "$GITHUB_REF_NAME" "${flags[@]}" detect-agent-* SHA256SUMS
          fi
