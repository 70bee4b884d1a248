/** The project has no public home yet, so users put in the owner of their copy. */
export const OWNER = "OWNER";
export const REPLACE_OWNER = `Replace ${OWNER} in it with the owner of your copy of agent-budget.`;

export const WORKFLOW_FILE = ".github/workflows/agent-budget.yml";
export const WORKFLOW = `name: agent-budget
on: [pull_request, merge_group]
permissions:
  contents: read
  pull-requests: write
jobs:
  agent-budget:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ${OWNER}/agent-budget@main
`;
