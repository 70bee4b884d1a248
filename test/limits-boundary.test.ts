import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { EVERY_AGENT } from "../scripts/bench/bad-inputs.ts";
import { diskStore } from "../src/files/disk-store.ts";
import { cli, folderWith, git, writeFiles } from "./support/cli.ts";

const CANARY = "tweety";
const CANARIES = {
  "private/a.md": `# ${CANARY}\n`,
  "private/AGENTS.md": `# ${CANARY}\n`,
  "private/SOUL.md": `# ${CANARY}\n`,
  "private/a.json": JSON.stringify({ model: CANARY, mcpServers: { [CANARY]: { command: CANARY } } }),
  "private/a.toml": `model = "${CANARY}"\n`,
  [`private/skills/${CANARY}/SKILL.md`]: `---\nname: ${CANARY}\ndescription: ${CANARY}\n---\n`,
};

const json = JSON.stringify;
const hook = (command: string) => ({ SessionStart: [{ hooks: [{ type: "command", command }] }] });

/** Each is given a way from the root to the canaries. */
const WAYS = {
  links: (to: string) => ({
    "AGENTS.md": { link: `${to}/a.md` },
    "CLAUDE.md": { link: `${to}/a.md` },
    "GEMINI.md": { link: `${to}/a.md` },
    ".gitignore": { link: `${to}/a.md` },
    ".mcp.json": { link: `${to}/a.json` },
    "opencode.json": { link: `${to}/a.json` },
    "server.json": { link: `${to}/a.json` },
    ".agents": { link: to },
    ".claude": { link: to },
    ".cursor": { link: to },
  }),
  imports: (to: string) => ({
    "CLAUDE.md": `@${to}/a.md\n`,
    "GEMINI.md": `@${to}/a.md\n`,
    ".github/copilot-instructions.md": `@${to}/a.md\n`,
  }),
  $include: (to: string) => ({ "openclaw.json": json({ $include: `${to}/a.json` }) }),
  "OpenClaw's paths": (to: string) => ({
    "openclaw.json": json({
      agents: { defaults: { workspace: to } },
      skills: { load: { extraDirs: [`${to}/skills`] } },
    }),
  }),
  "OpenCode's paths": (to: string) => ({
    "opencode.json": json({
      instructions: [`${to}/a.md`, `${to}/*.md`, `${to}/**/*.md`, `{${to},x}/a.md`],
      skills: { paths: [`${to}/skills`] },
      agent: { build: { prompt: `{file:${to}/a.md}` } },
    }),
  }),
  "Claude Code's paths": (to: string) => ({
    ".claude/settings.json": json({
      hooks: hook(`cat ${to}/a.md`),
      autoMemoryDirectory: to,
      permissions: { additionalDirectories: [to] },
    }),
  }),
  "Codex's paths": (to: string) => {
    const from = to.startsWith("/") ? to : `../${to}`;
    const lines = [
      `model_instructions_file = "${from}/a.md"`,
      `project_doc_fallback_filenames = ["${to}/a.md"]`,
      "[agents.a]",
      `config_file = "${from}/a.toml"`,
    ];
    return { ".codex/config.toml": lines.join("\n") };
  },
  "Gemini CLI's paths": (to: string) => ({
    ".gemini/settings.json": json({
      context: { fileName: `${to}/a.md`, includeDirectories: [to], loadMemoryFromIncludeDirectories: true },
    }),
  }),
  "our own config": (to: string) => ({
    "agent-budget.config.json": json({ customAgents: { a: { files: [`${to}/a.md`, `${to}/*.md`] } } }),
  }),
};

function setUp(way: (to: string) => object, to: string) {
  const top = folderWith({ ...CANARIES, "repo/README.md": "Hello.\n" });
  const root = `${top}/repo`;
  git(root, "init", "-q", "-b", "main");
  writeFiles(`${root}/.git`, CANARIES);
  writeFiles(root, { out: { link: "../private" }, in: { link: ".git/private" }, ...way(to.replace("TOP", top)) });
  git(root, "add", "-A");
  git(root, "commit", "-q", "-m", "Add files");
  const spies = [vi.spyOn(diskStore, "read"), vi.spyOn(diskStore, "list")];
  onTestFinished(() => void vi.restoreAllMocks());
  const opened = () => spies.flatMap(({ mock }) => mock.calls.flat());
  return { top, root, opened };
}

describe.skipIf(process.platform === "win32").each(Object.entries(WAYS))("%s", { timeout: 60_000 }, (name, way) => {
  const agents = name === "our own config" ? [] : EVERY_AGENT;

  test.each(["../private", "TOP/private", ".git/private", "out", "in"])("cannot reach %s", async (to) => {
    const { top, root, opened } = setUp(way, to);
    const outputs = [];
    for (const args of [
      ["lint"],
      ["lint", "--base", "main"],
      ["lint", "--staged"],
      ["report"],
      ["report", "--format", "html", "--output", `${top}/page.html`],
      ["why", "README.md"],
    ]) {
      const { code, stdout, stderr } = await cli(root, [...args, ...agents]);
      expect(code, stderr).toBeLessThan(2);
      outputs.push(stdout, stderr);
    }
    for (const path of ["CLAUDE.md", "out/a.md", "in/a.md"])
      outputs.push(json(await cli(root, ["why", path, "--lines", ...agents])));
    expect(outputs.join() + readFileSync(`${top}/page.html`, "utf8")).not.toContain(CANARY);
    expect(opened().filter((path) => !`${path}/`.startsWith(`${root}/`) || /\/\.git(\/|$)/.test(path))).toEqual([]);
  });
});

test.skipIf(process.platform === "win32")("--user does open what a link leads to", async () => {
  const { top, root, opened } = setUp(WAYS.links, "../private");
  vi.stubEnv("HOME", folderWith());
  onTestFinished(() => void vi.unstubAllEnvs());
  expect((await cli(root, ["why", "CLAUDE.md", "--lines", "--user"])).stdout).toContain(CANARY);
  expect(opened()).toContain(`${top}/private/a.md`);
});
