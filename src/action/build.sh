#!/usr/bin/env bash
# Builds the Action with the job's own Node. It works in a copy, since with `uses: ./` its folder is the job's checkout.
set -euo pipefail

version=$(node --version 2>/dev/null) || version=none
if ! [[ $version =~ ^v([0-9]+) ]] || ((BASH_REMATCH[1] < 20)); then
  echo "::error::agent-budget needs Node 20 or later, and this job has $version. Run actions/setup-node before it, or give it a job of its own."
  exit 2
fi

# A release holds the built files and no lock file. A checkout of a branch may hold an outdated build.
if [[ -f $GITHUB_ACTION_PATH/dist/action.js && ! -f $GITHUB_ACTION_PATH/package-lock.json ]]; then
  echo "folder=$GITHUB_ACTION_PATH" >>"$GITHUB_OUTPUT"
  exit 0
fi

folder=$(mktemp -d "$RUNNER_TEMP/agent-budget.XXXXXX")
cd "$GITHUB_ACTION_PATH"
cp -R package.json package-lock.json tsconfig*.json rules scripts src "$folder"
cd "$folder"

echo "::group::Build agent-budget"
npm ci --include=dev --ignore-scripts --no-audit --no-fund
npm run build
echo "::endgroup::"
echo "folder=$folder" >>"$GITHUB_OUTPUT"
