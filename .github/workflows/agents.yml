name: Agents

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  record:
    strategy:
      fail-fast: false
      matrix:
        agent: [claude-code, codex, copilot, deepagents, droid, gemini-cli, openclaw, opencode, pi]
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      # OpenClaw lists a built-in skill for some programs, so the runner gets those that the recordings had.
      - run: sudo apt-get update && sudo apt-get install -y bubblewrap ripgrep jq tmux gh-
      - name: Let bubblewrap make namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Give the sandbox this Node
        run: |
          mkdir -p ~/.cache/agent-lab
          ln -s "$(dirname "$(dirname "$(command -v node)")")" ~/.cache/agent-lab/node
      - run: npm run record -- "$AGENT@latest"
        env:
          AGENT: ${{ matrix.agent }}
