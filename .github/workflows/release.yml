name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  # Provenance says that this workflow made the package, so the tag's built files must be those that it builds too.
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    outputs:
      source: ${{ steps.source.outputs.commit }}
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - name: Check that the tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version package.json)"
      - run: node scripts/release.mjs --check
      - id: source
        run: echo "commit=$(git rev-parse HEAD^)" >>"$GITHUB_OUTPUT"

  # The tag has no tools to test with, so the tests run on the commit that it was built from.
  test:
    needs: check
    uses: ./.github/workflows/test.yml
    with:
      ref: ${{ needs.check.outputs.source }}

  # There is no token: the package's settings on npm must name this workflow as a trusted publisher.
  publish:
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 10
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
          package-manager-cache: false
      - name: Name the repository, which provenance must match
        run: npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - run: npm publish --provenance --access public
