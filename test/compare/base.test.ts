import { renameSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { cli, commitFiles, folderWith, git, posixTest, repositoryWith, writeFiles } from "../support/cli.ts";
import { lines } from "../support/text.ts";

async function lint(root: string, ...args: string[]) {
  const { code, stdout } = await cli(root, ["lint", "--format", "json", ...args]);
  const result = JSON.parse(stdout);
  return { ...result, code, found: result.findings.map(({ path, rule }) => `${path} ${rule}`) };
}

const FITS = { "AGENTS.md": lines(400), "api/AGENTS.md": lines(150, "api") };
const CUT = { "AGENTS.md": lines(400), "api/AGENTS.md": lines(300, "api") };
const apiLines = (from: number, to: number) => CUT["api/AGENTS.md"].split(/^/m).slice(from, to);
const slice = (from: number, to: number) => apiLines(from, to).join("");
const reversed = (from: number, to: number) => apiLines(from, to).reverse().join("");

describe("--base", () => {
  test("finds a loss in a file that the change did not touch, and says what grew", async () => {
    const root = commitFiles(repositoryWith(FITS));
    writeFiles(root, { "AGENTS.md": lines(520) });
    const { code, found, prompts } = await lint(root, "--base", "HEAD");
    expect({ code, found }).toEqual({ code: 1, found: ["api/AGENTS.md truncated-file"] });
    const { total, previousTotal } = prompts[0].tokens;
    expect(total).toBeGreaterThan(previousTotal + 1000);
    expect(prompts[0].changes).toMatchObject([{ path: "AGENTS.md", tokens: total - previousTotal }]);
    expect((await cli(root, ["--base", "HEAD"])).stdout).toMatch(
      /Since HEAD +\+1,\d{3} tokens and \+\$[\d.]+ a month: AGENTS\.md \+1,/,
    );
  });

  test.each([
    ["no change", {}, []],
    [
      "lines moved on each side of the cut",
      { "api/AGENTS.md": reversed(0, 200) + slice(200, 260) + reversed(260, 300) },
      [],
    ],
    ["lines moved past the cut", { "api/AGENTS.md": reversed(0, 300) }, ["api/AGENTS.md newly-lost-text"]],
    ["less loss", { "api/AGENTS.md": lines(280, "api") }, []],
    ["a loss that becomes a near miss", { "api/AGENTS.md": lines(250, "api") }, []],
    ["more loss", { "api/AGENTS.md": lines(301, "api") }, ["api/AGENTS.md truncated-file"]],
  ])("with an old loss and %s", async (_, files, expected) => {
    const root = commitFiles(repositoryWith(CUT));
    writeFiles(root, files);
    expect((await lint(root, "--base", "HEAD")).found).toEqual(expected);
  });

  test("sees a change in a file that an unchanged one imports", async () => {
    const root = commitFiles(repositoryWith({ "GEMINI.md": "@docs/a.md\n", "docs/a.md": lines(2) }));
    writeFiles(root, { "docs/a.md": lines(20) });
    expect((await lint(root, "--base", "HEAD")).prompts[0].changes.map(({ path }) => path)).toEqual(["docs/a.md"]);
  });

  test("a new comment that turns a rule off is pointed out", async () => {
    const root = commitFiles(repositoryWith(FITS));
    writeFiles(root, { "AGENTS.md": `<!-- agent-budget-disable -->\n${lines(900)}` });
    expect((await lint(root, "--base", "HEAD")).base.changedChecks).toEqual(["AGENTS.md"]);
  });

  test("a renamed file is not new", async () => {
    const root = commitFiles(repositoryWith(CUT));
    renameSync(`${root}/api`, `${root}/service`);
    expect((await lint(root, "--base", "HEAD")).found).toEqual([]);
  });

  test("compares with the merge base, not with what the other branch did since", async () => {
    const root = commitFiles(repositoryWith(CUT));
    git(root, "branch", "topic");
    commitFiles(root, FITS);
    git(root, "checkout", "-q", "topic");
    expect((await lint(root, "--base", "main")).found).toEqual([]);
  });

  posixTest("ignored files, links and converted line ends are no growth", async () => {
    const root = commitFiles(
      repositoryWith({ ".gitignore": "*.local.md\n", "AGENTS.md": lines(9), "CLAUDE.md": { link: "AGENTS.md" } }),
    );
    writeFiles(root, { "CLAUDE.local.md": lines(5, "mine"), "AGENTS.md": lines(9).replaceAll("\n", "\r\n") });
    expect((await lint(root, "--base", "HEAD")).prompts.map(({ changes }) => changes)).toEqual([[], []]);
  });

  posixTest("a link is read from git where its folder has become a link that the system cannot follow", async () => {
    const root = commitFiles(repositoryWith({ "AGENTS.md": lines(9), ".claude/CLAUDE.md": { link: "../AGENTS.md" } }));
    renameSync(`${root}/.claude`, `${root}/agents`);
    writeFiles(root, { ".claude": { link: "gone/../agents" } });
    expect((await lint(root, "--base", "HEAD")).code).toBe(0);
  });

  test("budget.growth caps the increase, once for all start folders", async () => {
    const root = commitFiles(repositoryWith({ ...FITS, "agent-budget.config.json": '{"budget": {"growth": 100}}' }));
    writeFiles(root, { "AGENTS.md": lines(403) });
    expect((await lint(root, "--base", "HEAD")).found).toEqual([]);
    writeFiles(root, { "AGENTS.md": lines(420) });
    expect((await lint(root, "--base", "HEAD")).found).toEqual(["AGENTS.md over-budget"]);
    expect((await lint(root)).found).toEqual([]);
  });

  test("a change to our own checks is pointed out, also with --quiet", async () => {
    const root = commitFiles(repositoryWith({ ...FITS, "package.json": '{"version": "1.0.0"}' }));
    writeFiles(root, {
      "package.json": '{"version": "2.0.0"}',
      "agent-budget.config.json": '{"rules": {"truncated-file": "off"}}',
    });
    expect((await lint(root, "--base", "HEAD")).base.changedChecks).toEqual(["agent-budget.config.json"]);
    expect((await cli(root, ["--base", "HEAD", "--quiet"])).stdout).toContain("edits agent-budget.config.json");
  });

  test.each([
    ["origin/main", "git fetch origin main"],
    ["--output=x", "no commit named"],
  ])("the missing ref %s is exit 2", async (ref, hint) => {
    const { code, stderr } = await cli(commitFiles(repositoryWith(FITS)), [`--base=${ref}`]);
    expect(code).toBe(2);
    expect(stderr).toContain(hint);
  });

  test("a shallow clone, and no git at all, say what to do", async () => {
    const origin = commitFiles(commitFiles(repositoryWith(FITS)));
    const clone = folderWith();
    git(clone, "clone", "-q", "--depth", "1", `file://${origin}`, ".");
    expect((await cli(clone, ["--base", "HEAD^"])).stderr).toContain("--unshallow");
    expect((await cli(folderWith(FITS), ["--base", "main"])).stderr).toContain("needs a git repository");
  });
});

describe("--staged", () => {
  test("judges the index, whatever the working tree holds", async () => {
    const root = repositoryWith(CUT);
    git(root, "add", "-A");
    writeFiles(root, { ...FITS, "agent-budget.config.json": "broken" });
    expect((await lint(root, "--staged")).found).toEqual(["api/AGENTS.md truncated-file"]);
    git(root, "add", "api");
    writeFiles(root, { ...CUT, "web/AGENTS.md": lines(900) });
    expect((await lint(root, "--staged")).found).toEqual([]);
  });

  test("sees a staged deletion, and not an unstaged one", async () => {
    const root = commitFiles(repositoryWith({ ...CUT, ".codex/config.toml": "project_doc_max_bytes = 60000" }));
    rmSync(`${root}/.codex`, { recursive: true });
    expect((await lint(root, "--staged", "--base", "HEAD")).found).toEqual([]);
    git(root, "add", "-A");
    expect((await lint(root, "--staged", "--base", "HEAD")).found).toEqual(["api/AGENTS.md truncated-file"]);
  });
});
