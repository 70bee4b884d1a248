name: agent-budget
description: Shows what a change does to the prompts of coding agents, and fails when text no longer reaches them.
branding:
  icon: scissors
  color: orange

inputs:
  path:
    description: Show only the findings for these files and folders, one a line.
    default: .
  agents:
    description: Model these agents instead of detecting them, as ID or ID@VERSION, separated by commas or white space.
  config:
    description: The config file, if it is not in the usual place.
  base:
    description: Compare with the merge base of this branch, tag or commit. By default, the base of the pull request or of the merge queue.
  max-warnings:
    description: Fail on more warnings than this.
  strict:
    description: Whether each finding that loses text is an error, true or false.
    default: "false"
  comment:
    description: Whether to keep a comment on the pull request up to date, true or false.
    default: "true"
  github-token:
    description: The token that fetches the base and writes the comment.
    default: ${{ github.token }}

outputs:
  errors:
    description: The number of errors. With a base, of those that are new or worse.
    value: ${{ steps.lint.outputs.errors }}
  warnings:
    description: The number of warnings, counted in the same way.
    value: ${{ steps.lint.outputs.warnings }}
  tokens:
    description: The size of the largest base prompt.
    value: ${{ steps.lint.outputs.tokens }}
  growth:
    description: The most tokens that any base prompt gained. Negative when all of them shrank, and 0 without a base.
    value: ${{ steps.lint.outputs.growth }}

runs:
  using: composite
  steps:
    # A step of its own, so that npm and the build never see the token. From a release tag it only checks Node.
    - id: build
      name: Prepare agent-budget
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/src/action/build.sh"
    - id: lint
      name: Run agent-budget
      shell: bash
      run: node "$AGENT_BUDGET_BUILD/dist/action.js"
      env:
        AGENT_BUDGET_BUILD: ${{ steps.build.outputs.folder }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_AGENTS: ${{ inputs.agents }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_MAX_WARNINGS: ${{ inputs.max-warnings }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_GITHUB_TOKEN: ${{ inputs.github-token }}
