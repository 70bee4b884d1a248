import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith, git } from "../support/cli.ts";
import { CUTS, checkOut, FITS, github, pullRequest } from "./job.ts";

const WORKFLOW = `on: pull_request
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: bash "$RESULTS/state.sh" >"$RESULTS/before"
      - id: budget
        uses: ./
        continue-on-error: true
      - run: |
          bash "$RESULTS/state.sh" >"$RESULTS/after"
          echo "$STEP" >"$RESULTS/step"
        env:
          STEP: \${{ toJSON(steps.budget) }}
`;
const STATE = `set -e
echo "$PATH"; node --version; git status --short --ignored; git show-ref; git count-objects -v; cat .git/shallow .git/config
echo "commits: $(git rev-list --count --all)"
`;

test("action.yml judges a shallow clone of a merge commit", async () => {
  // Our own budgets are not those of the repository under test.
  const own = git(".", "ls-files", "-z", ":!fixtures", ":!test", ":!agent-budget.config.json")
    .split("\0")
    .filter(Boolean);
  const product = Object.fromEntries(
    own.filter((path) => !path.startsWith(".")).map((path) => [path, readFileSync(path)]),
  );
  const start = { ...product, ...FITS, ".github/workflows/check.yml": WORKFLOW };
  const { workspace, event } = checkOut(pullRequest(CUTS, { start }));
  const api = await github();
  const results = folderWith({ "event.json": JSON.stringify(event), "state.sh": STATE });
  const variables = {
    GITHUB_API_URL: api.url,
    GITHUB_GRAPHQL_URL: `${api.url}/graphql`,
    GITHUB_SERVER_URL: api.url,
    GITHUB_REPOSITORY: "o/r",
    RESULTS: results,
  };
  // Without these, act listens on the machine's outside address and calls out.
  const offline = "-P ubuntu-latest=-self-hosted --no-cache-server --action-offline-mode --container-daemon-socket -";
  const args = [
    "pull_request",
    ...offline.split(" "),
    ...Object.entries(variables).flatMap(([name, value]) => ["--env", `${name}=${value}`]),
    ...["--eventpath", `${results}/event.json`, "--secret", "GITHUB_TOKEN=test-token"],
  ];
  const env = { ...process.env, ACT_DISABLE_VERSION_CHECK: "1", XDG_CACHE_HOME: results, XDG_CONFIG_HOME: results };
  const { error, log } = await new Promise((done) =>
    execFile("act", args, { cwd: workspace, env }, (error, stdout, stderr) => done({ error, log: stdout + stderr })),
  );
  expect(error, log).toBeNull();

  const read = (name) => readFileSync(`${results}/${name}`, "utf8");
  const { outcome, outputs } = JSON.parse(read("step"));
  expect({ outcome, ...outputs }, log).toMatchObject({
    outcome: "failure",
    errors: "1",
    warnings: expect.stringMatching(/^\d+$/),
  });
  expect(Number(outputs.growth)).toBeGreaterThan(1000);
  expect(Number(outputs.tokens)).toBeGreaterThan(10_000);
  expect(log).toMatch(/::error file=api\/AGENTS\.md,line=\d+/);
  expect(log).toMatch(/Summary - ### .*agent-budget: 1 error/);
  expect(api.writes()).toEqual(["POST"]);
  expect(api.comments[0].body).toContain("truncated-file");
  expect(api.requests[0].authorization).toBe("Bearer test-token");
  expect(read("before")).toContain("commits: 1\n");
  expect(read("after")).toBe(read("before"));
});
