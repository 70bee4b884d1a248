import { expect, test } from "vitest";
import { explainFile } from "../src/commands/why.ts";
import { formatWhyText } from "../src/reporters/why-text.ts";
import { absolute, sessionOf } from "./support/memory.ts";
import { SAMPLES } from "./support/samples.ts";

const why = (files, path: string, agent: string) =>
  formatWhyText(explainFile(sessionOf(files, { agents: [agent] }), absolute(path), {}), { columns: 999, color: false });

const configs = Object.entries(SAMPLES).flatMap(([agent, files]) =>
  Object.keys(files)
    .filter((path) => /\.(?:json|toml)$/.test(path) && !path.includes("agents/"))
    .map((path) => [agent, path]),
);

test.each(configs)("%s reads %s as a config", (agent, path) => {
  expect(why(SAMPLES[agent], path, agent)).toContain("reads it as a config");
});

test("it says what the config sets, limits and keeps out", () => {
  const codex = {
    "AGENTS.md": "Be brief.\n",
    ".codex/config.toml": 'project_doc_max_bytes = 4000\nmodel = "gpt-5.5"\n',
  };
  expect(why(codex, ".codex/config.toml", "codex")).toMatch(
    /It sets model\. It limits instruction files to 4,000 bytes\./,
  );
  const claude = { "CLAUDE.md": "Be brief.\n", ".claude/settings.json": { claudeMdExcludes: ["**/CLAUDE.md"] } };
  expect(why(claude, ".claude/settings.json", "claude-code")).toMatch(
    /It keeps out CLAUDE.md\. It makes each request \d+ tokens smaller/,
  );
});

test("a config that the agent rejects points to its finding", () => {
  const files = { "CLAUDE.md": "Be brief.\n", ".claude/settings.json": "{ model }" };
  expect(why(files, ".claude/settings.json", "claude-code")).toContain("1 finding of the rule invalid-config");
});

test("another agent's config, or any other JSON, is not one", () => {
  const files = { ...SAMPLES.codex, ".claude/settings.json": {}, "package.json": { name: "x" } };
  for (const path of [".claude/settings.json", "package.json"])
    expect(why(files, path, "codex")).toContain("does not look for this file");
});
