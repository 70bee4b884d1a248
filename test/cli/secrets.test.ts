import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cli, repositoryWith } from "../support/cli.ts";

const BODY = "R8kq2ZvN5mXw7TbL4cYh9JdP3sGf6AeU1oKi";
const TOKEN = `ghp_${BODY}`;
const FORMATS = ["text", "json", "github", "sarif", "gitlab", "markdown"];

async function everyFormat(root: string) {
  const commands = [
    ...FORMATS.map((format) => ["lint", "--format", format]),
    ...["text", "json", "html"].map((format) => ["report", "--format", format]),
  ];
  const runs = await Promise.all(commands.map((args) => cli(root, args)));
  return runs.map(({ stdout, stderr }) => stdout + stderr).join("\n");
}

test.each([
  ['OPENAI_KEY = "open sesame"', 'OPENAI_KEY = "[hidden]"'],
  ['GITHUB_PAT = "sesame"', 'GITHUB_PAT = "[hidden]"'],
  ['header = "Authorization: Basic c2VzYW1l"', 'header = "Authorization: [hidden]"'],
  ['DB_PASSWORD = "p@ss #sesame"', 'DB_PASSWORD = "[hidden]"'],
  ['cache = "redis://:sesame@host"', 'cache = "redis://:[hidden]@host"'],
  ['url = "https://host/mcp?key=sesame"', 'url = "https://host/mcp?key=[hidden]"'],
])("a diff hides the secret in %s", async (line, shown) => {
  const root = repositoryWith({
    "AGENTS.md": "Keep each change small.\n".repeat(20),
    ".codex/config.toml": `project_doc_max_bytes = 100\n${line}\n`,
  });
  const { stdout } = await cli(root, ["lint", "--agent", "codex", "--fix-unsafe", "--fix-dry-run"]);
  expect(stdout).toContain(`\n ${shown}\n`);
});

test("an imported .env is a finding, and no command shows its values", async () => {
  const root = repositoryWith({ "CLAUDE.md": "@.env\n", ".env": "HOST=inner-host\nDB_PASSWORD=p@ssW0rd!x9\n" });
  const why = await cli(root, ["why", ".env", "--lines"]);
  const page = await cli(root, ["report", "--format", "html"]);
  const findings = await everyFormat(root);
  expect(why.stdout).toContain("DB_PASSWORD=[hidden]");
  expect(page.stdout).toContain(".env");
  expect(findings).toContain("secret-in-prompt");
  expect(why.stdout + page.stdout + findings).not.toMatch(/inner-host|W0rd/);
});

test.each([
  ["a model", { ".claude/settings.json": JSON.stringify({ model: TOKEN }), "CLAUDE.md": "Be brief.\n" }],
  ["a rule's level", { "agent-budget.config.json": JSON.stringify({ rules: { "near-limit": TOKEN } }) }],
  ["an import's name", { "CLAUDE.md": `@docs/${TOKEN}.md\n` }],
])("no format echoes a token pasted as %s", async (_, files) => {
  const output = await everyFormat(repositoryWith(files));
  expect(output.includes("[hidden]")).toBe(true);
  expect(output.split("\n").filter((line) => line.includes(BODY.slice(0, 8)))).toEqual([]);
});

test("the baseline stores no token, and still knows the finding", async () => {
  const root = repositoryWith({ "CLAUDE.md": `@docs/${TOKEN}.md\n` });
  await cli(root, ["lint", "--update-baseline"]);
  const baseline = readFileSync(`${root}/agent-budget.baseline.json`, "utf8");
  expect(baseline).toContain("broken-import");
  expect(baseline).not.toContain(BODY);
  expect(JSON.parse((await cli(root, ["lint", "--format", "json"])).stdout).findings).toEqual([]);
});
