import { readFileSync } from "node:fs";
import Ajv from "ajv";
import addFormats from "ajv-formats";
import { describe, expect, test } from "vitest";
import { sarifLog } from "../../src/cli/sarif.ts";
import { formatGitlab } from "../../src/reporters/gitlab.ts";
import { cli, posixTest, repositoryWith } from "../support/cli.ts";
import { linted } from "../support/memory.ts";
import { ACTS_IN_A_LOG, HOSTILE, resultSaying, resultWith, starved } from "../support/reported.ts";

// The schema is draft 4, and only these two keywords mean something else to Ajv.
const { $schema, id, ...schema } = JSON.parse(readFileSync("fixtures/sarif/sarif-2.1.0-rtm.5.json", "utf8"));
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

function runOf(output) {
  const log = JSON.parse(output);
  validate(log);
  expect(validate.errors).toBeNull();
  return log.runs[0];
}

const readSarif = (output) =>
  runOf(output).results.map(({ locations, partialFingerprints, message }) => ({
    path: decodeURIComponent(locations[0].physicalLocation.artifactLocation.uri),
    fingerprint: partialFingerprints["agentBudget/v1"],
    text: message.text,
  }));
const readGitlab = (output) =>
  JSON.parse(output).map(({ location, fingerprint, description }) => ({ ...location, fingerprint, text: description }));

test("SARIF leaves GitHub's own fingerprint for the upload action to fill in", () => {
  const [{ partialFingerprints }] = runOf(sarifLog(linted(starved(1)))).results;
  expect(partialFingerprints).toEqual({ "agentBudget/v1": expect.stringMatching(/^[\da-f]{64}$/) });
});

describe.each([
  ["sarif", sarifLog, readSarif],
  ["gitlab", formatGitlab, readGitlab],
])("%s", (_, format, read) => {
  const fingerprints = (result) => read(format(result)).map(({ fingerprint }) => fingerprint);

  test("fingerprints outlast moved lines and changed sizes", () => {
    const [before, after] = [linted(starved(3)), linted(starved(3, 5))];
    expect(after.findings[0].line).not.toBe(before.findings[0].line);
    expect(new Set(fingerprints(before)).size).toBe(3);
    expect(fingerprints(after)).toEqual(fingerprints(before));
  });

  test("like findings in one file differ, whichever is worse", () => {
    const [first, second] = fingerprints(resultWith([{ line: 1 }, { line: 5 }]));
    expect(first).not.toBe(second);
    expect(fingerprints(resultWith([{ line: 9 }, { line: 2 }]))).toEqual([second, first]);
  });

  test("a path outside the repository is never the location", () => {
    const alerts = read(
      format(resultWith([{ path: "~/a.md", cause: { path: "b.md" } }, { path: "/a" }, { path: "C:/a" }])),
    );
    expect(alerts.map(({ path }) => path)).toEqual(["b.md", ".", "."]);
    expect(alerts[0].text).toContain("~/a.md");
  });

  test.each(HOSTILE)("%j stays text, and exact as a path", (text) => {
    const output = format(resultSaying(text));
    expect(output).not.toMatch(ACTS_IN_A_LOG);
    expect(output).not.toMatch(/^\s*::/m);
    expect(read(output)[0].path).toBe(text);
    expect(read(output)[0].text).not.toMatch(ACTS_IN_A_LOG);
  });
});

posixTest("SARIF has each result's rule with its page, and reports a link at its target", async () => {
  const root = repositoryWith({
    "AGENTS.md": { link: "docs/our rules#é.md" },
    "docs/our rules#é.md": "A rule.\n".repeat(5000),
  });
  const { results, tool } = runOf((await cli(root, ["lint", "--format", "sarif"])).stdout);
  expect(results[0]).toMatchObject({ ruleId: "truncated-file", level: "error" });
  expect(results[0].locations[0].physicalLocation).toMatchObject({
    artifactLocation: { uri: "docs/our%20rules%23%C3%A9.md" },
    region: { startLine: 4097, endLine: 5000 },
  });
  expect(tool.driver.rules.find((rule) => rule.id === "truncated-file").help.markdown).toContain("## Bad");
  for (const { fullDescription } of tool.driver.rules) expect(fullDescription.text).toMatch(/^.{1,1024}$/);
});

test("a SARIF message holds no link or placeholder", () => {
  const [{ text }] = readSarif(
    sarifLog(resultWith([{ headline: "[a](1) {0} @b", details: [], remedies: [{ text: "Trim." }] }])),
  );
  expect(text).toBe("`[a] (1`) `{{0}}` `@b`. Fix: Trim.");
});

test("a GitLab item has the fields that GitLab needs", async () => {
  const { stdout } = await cli(repositoryWith(starved(1)), ["lint", "--format", "gitlab"]);
  expect(JSON.parse(stdout)).toEqual([
    {
      description: expect.stringMatching(/never reach Codex.* Fix: /),
      check_name: "truncated-file",
      fingerprint: expect.stringMatching(/^[\da-f]{64}$/),
      severity: "major",
      location: { path: "p0/AGENTS.md", lines: { begin: 11 } },
    },
  ]);
});
