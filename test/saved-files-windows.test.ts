import { describe, expect, test } from "vitest";
import { lintSession } from "../src/commands/lint.ts";
import { reportSession } from "../src/commands/report.ts";
import { Session } from "../src/engine/session.ts";
import { FileTree } from "../src/files/file-tree.ts";
import { MemoryStore } from "../src/files/memory-store.ts";
import { ancestors, resolve, resolveWritten } from "../src/files/paths.ts";
import { SAMPLES } from "./support/samples.ts";

const HOME = "C:/Users/me";
const inWindowsStyle = (path: string) => (path === "/repo" ? path : path.replaceAll("/", "\\"));

function projectAt(root: string, files: Record<string, string>, env = {}, home = HOME) {
  const trust = { "~/.gemini/trustedFolders.json": JSON.stringify({ [inWindowsStyle(root)]: "TRUST_FOLDER" }) };
  const entries = Object.entries({ ".git": { folder: true as const }, ...trust, ...files });
  const store = new MemoryStore(entries.map(([path, content]) => [resolveWritten(path, root, home), content]));
  return { tree: new FileTree(store, { root, home }), config: {}, env };
}

const sessionFor = (project, agent: string) => new Session({ ...project, agents: [agent] });
const promptOf = (project, agent: string) =>
  reportSession(sessionFor(project, agent), project.tree.root, {}).prompts[0];
const sent = (project, agent: string) => promptOf(project, agent).sources.flatMap(({ path }) => path ?? []);

test.each([
  ["C:/repo", "..", "C:/"],
  ["C:/repo", "../../x", "C:/x"],
  ["C:/repo", "/tools", "C:/tools"],
  ["c:\\repo", "docs\\a.md", "C:/repo/docs/a.md"],
  ["C:/repo", "d:\\notes\\", "D:/notes"],
  ["\\\\?\\C:\\repo", ".", "C:/repo"],
  ["\\\\host\\share\\repo", "a.md", "//host/share/repo/a.md"],
])("from %s, %s is %s", (from, written, path) => {
  expect(resolve(from, written)).toBe(path);
});

test("a drive or a share is the top of the disk", () => {
  expect(ancestors("C:/repo/a")).toEqual(["C:/repo/a", "C:/repo", "C:/"]);
  expect(ancestors("//host/share/repo")).toEqual(["//host/share/repo", "//host/share/"]);
});

describe.each(["C:/repo", "D:/", "//host/share/my repo"])("a repository at %s", (root) => {
  test.each(Object.entries(SAMPLES))("is the same as on Linux to %s", (agent, files) => {
    const [windows, linux] = [projectAt(root, files), projectAt("/repo", files, {}, "/home/me")];
    const found = (project) => lintSession(sessionFor(project, agent)).findings.map((f) => `${f.path} ${f.rule}`);
    expect(sent(windows, agent)).not.toEqual([]);
    expect(sent(windows, agent)).toEqual(sent(linux, agent));
    expect(found(windows)).toEqual(found(linux));
  });
});

test("files at home and at the top of the drive are read", () => {
  const project = projectAt("C:/repo", { "~/.claude/CLAUDE.md": "Be brief.", "C:/CLAUDE.md": "Be kind." });
  expect(sent(project, "claude-code")).toEqual(["~/.claude/CLAUDE.md", "C:/CLAUDE.md"]);
});

test("a glob in a config finds its files", () => {
  const files = { "opencode.json": '{ "instructions": ["docs/*.md"] }', "docs/a.md": "Be brief." };
  expect(sent(projectAt("C:/repo", files), "opencode")).toEqual(["docs/a.md"]);
});

test("another host's share is never looked at", () => {
  const { tree } = projectAt("C:/repo", { "//host/share/a.md": "a" });
  expect(tree.read("//host/share/a.md")).toBeUndefined();
});

test("Codex's trust entry may have backslashes and another letter case", () => {
  const files = {
    "~/.codex/config.toml": "[projects.'c:\\Repo']\ntrust_level = \"trusted\"\n",
    ".codex/config.toml": 'project_doc_fallback_filenames = ["TEAM.md"]\n',
    "TEAM.md": "Be brief.",
  };
  expect(sent(projectAt("C:/repo", files), "codex")).toEqual(["TEAM.md"]);
});

test("an agent is found behind npm's script, on a PATH with semicolons and quotes", () => {
  const files = {
    "~/npm/codex.cmd": "",
    "~/npm/node_modules/@openai/codex/package.json": '{ "name": "@openai/codex", "version": "99.0.0" }',
  };
  const env = { Path: 'C:\\Windows;"C:\\Users\\me\\npm"', PATHEXT: ".EXE;.CMD" };
  expect(promptOf(projectAt("C:/repo", files, env), "codex").assumed.join()).toContain("the installed 99.0.0");
});
