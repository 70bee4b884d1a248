import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { cli, git, repositoryWith, writeFiles } from "./support/cli.ts";
import { type Files, lint, report } from "./support/memory.ts";
import { SAMPLES, skillText } from "./support/samples.ts";

const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");
const loud = (files: Files, options = {}) =>
  lint(files, options).findings.filter(({ severity }) => severity !== "info");
const places = (files: Files, options = {}) => loud(files, options).map(({ path, rule }) => `${path} ${rule}`);

describe.each(Object.entries(SAMPLES))("%s", (agent, files) => {
  const options = { agents: [agent] };
  // For the scoped rules' patterns to match.
  const source = { "src/main.ts": "" };

  test("CRLF and tabs are no fault", () => {
    const saved = Object.entries(files).map(([path, text]) => [
      path,
      text.replaceAll("\n", "\r\n").replaceAll("  ", "\t"),
    ]);
    expect(places({ ...source, ...Object.fromEntries(saved) }, options)).toEqual([]);
  });

  test.each(Object.keys(files))("%s in UTF-16 gets one finding, which says how to save it", (path) => {
    const isConfig = /json$|config\.toml$/.test(path);
    const findings = loud({ ...source, ...files, [path]: utf16(files[path]) }, options).filter(
      ({ rule }) => agent !== "claw-code" || isConfig || rule !== "invalid-config",
    );
    expect(findings).toMatchObject([{ path, rule: isConfig ? "invalid-config" : "altered-text" }]);
    expect(findings[0].message).toContain("UTF-16");
    expect(findings[0].help).toContain("Save it as UTF-8.");
  });
});

test.each([
  ["codex", ["other-script", "padded-ruler", "with-crlf", "with-tab"]],
  ["opencode", ["other-script", "padded-ruler", "tab-indent", "with-bom", "with-crlf", "with-tab"]],
  ["gemini-cli", ["other-script", "padded-ruler", "tab-indent", "with-bom", "with-crlf", "with-tab"]],
])("%s lists the skills that its recorded request named", (agent, names) => {
  const { files } = JSON.parse(readFileSync(`fixtures/recorded/${agent}/saved-on-windows.json`, "utf8"));
  const skills = Object.entries<string>(files).filter(([path]) => path.endsWith("SKILL.md"));
  const repository = Object.fromEntries(skills.map(([path, text]) => [path.replace("repo/", ""), text]));
  const [{ sources }] = report(repository, { agents: [agent] }).prompts;
  expect(sources.flatMap(({ path, listed, name }) => (path && listed ? name : [])).sort()).toEqual(names);
});

test.each([
  ["", "the file is empty"],
  ['{ "ui": {},\r\n}', 'a trailing comma stands before "}"'],
])("a strict config that holds %j is told the cause", (text, cause) => {
  expect(loud({ ".gemini/settings.json": text })[0].message).toContain(cause);
});

describe("UTF-16", () => {
  test("is known in either byte order, and is not also said to be cut", () => {
    const text = utf16("Keep changes small.\n".repeat(1000));
    expect(places({ "AGENTS.md": text })).toEqual(["AGENTS.md altered-text"]);
    expect(places({ "AGENTS.md": Buffer.from(text).swap16() })).toEqual(["AGENTS.md altered-text"]);
  });

  test("is not told to add an import that it has", () => {
    const files = { "CLAUDE.md": utf16("@AGENTS.md\n"), "AGENTS.md": "Be brief.\n" };
    expect(places(files)).toEqual(["CLAUDE.md altered-text"]);
  });

  test.each(["agent-budget.config.json", "agent-budget.baseline.json", "agent-budget.lock.json"])(
    "is named as the fault of %s",
    async (name) => {
      const root = repositoryWith({ ".mcp.json": SAMPLES["claude-code"][".mcp.json"], [name]: utf16("{}") });
      const { code, stderr } = await cli(root, ["lint"]);
      expect(code).toBe(2);
      expect(stderr).toContain(`${name}:1: not valid JSON: it is saved as UTF-16`);
    },
  );

  test("fails a manifest that the user names, and leaves another program's alone", () => {
    const files = { "server.json": utf16("{}") };
    expect(loud(files, { paths: ["server.json"] })[0].help).toContain("UTF-16");
    expect(places(files)).toEqual([]);
  });
});

describe("a link checked out as text", () => {
  const rules = { "AGENTS.md": "Be brief.\n" };
  const skill = { "CLAUDE.md": "Be brief.\n", "shared/mail/SKILL.md": skillText("mail") };

  test.each([
    ["CLAUDE.md", "AGENTS.md", rules],
    [".claude/skills", "../shared", skill],
    [".claude/skills/mail", "../../shared/mail", skill],
    [".agents/skills/mail/SKILL.md", "../../../shared/mail/SKILL.md", { ...skill, ...rules }],
  ])("%s is reported once", (path, target, files) => {
    const agents = [path.startsWith(".agents") ? "codex" : "claude-code"];
    expect(places({ ...files, [path]: target }, { agents })).toEqual([`${path} altered-text`]);
  });

  test("is not a pointer that someone typed, a word, or a file that arrives anyway", () => {
    expect(places({ ...rules, "CLAUDE.md": "See AGENTS.md" })).toEqual([]);
    expect(places({ "CLAUDE.md": "TODO" })).toEqual([]);
    expect(places({ ...rules, "CLAUDE.md": "AGENTS.md" }, { agents: ["cursor"] })).toEqual([]);
  });

  test("is no change against the base", async () => {
    const root = repositoryWith({ ...rules, "CLAUDE.md": "AGENTS.md" });
    git(root, "config", "core.symlinks", "false");
    git(root, "add", "AGENTS.md");
    git(
      root,
      "update-index",
      "--add",
      "--cacheinfo",
      `120000,${git(root, "hash-object", "-w", "CLAUDE.md")},CLAUDE.md`,
    );
    git(root, "commit", "-qm", "Start");
    expect((await cli(root, ["lint"])).stdout).toContain("altered-text");
    expect((await cli(root, ["lint", "--base", "HEAD"])).stdout).not.toContain("altered-text");
  });
});

test("a worktree is a repository of its own, inside the main one too", async () => {
  const root = repositoryWith({ "AGENTS.md": "Be brief.\n" });
  git(root, "add", ".");
  git(root, "commit", "-qm", "Start");
  git(root, "worktree", "add", "-q", "--detach", "我的 copy");
  writeFiles(root, { "我的 copy/AGENTS.md": "Keep changes small.\n".repeat(2000) });
  expect((await cli(root, ["lint"])).code).toBe(0);
  const { code, stdout } = await cli(`${root}/我的 copy`, ["lint", "--base", "HEAD"]);
  expect(code).toBe(1);
  expect(stdout).toContain("truncated-file");
});
