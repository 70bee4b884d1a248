import { expect, test } from "vitest";
import { explainFile } from "../../src/commands/why.ts";
import { formatReportText } from "../../src/reporters/report-text.ts";
import { formatWhyText } from "../../src/reporters/why-text.ts";
import { absolute, report, sessionOf } from "../support/memory.ts";
import { skill } from "../support/text.ts";

const TERMINAL = { columns: 999, color: false };
const agents = ["claude-code"];
const FILES = {
  "CLAUDE.md": "Be brief.\n",
  ".claude-plugin/marketplace.json": {
    name: "shop",
    owner: { name: "team" },
    plugins: [{ name: "kit", source: "./kit" }],
  },
  "kit/.claude-plugin/plugin.json": { name: "kit" },
  "kit/hooks/hooks.json": { hooks: {} },
  "kit/package.json": { name: "kit" },
  "kit/skills/ship/SKILL.md": skill("ship", "Ships a release."),
  "kit/skills/flat.md": skill("flat", "Lies in no folder."),
};
const why = (path: string) => formatWhyText(explainFile(sessionOf(FILES, { agents }), absolute(path), {}), TERMINAL);

test("the report of a plugin's folder is about its users alone", () => {
  const text = formatReportText(report(FILES, { agents, cwd: "kit" }), TERMINAL);
  expect(text).toContain("kit/skills/ship/SKILL.md");
  expect(text).toContain("kit/skills/flat.md is not sent");
  expect(text).not.toContain("CLAUDE.md");
  expect(formatReportText(report(FILES, { agents }), TERMINAL)).toContain("CLAUDE.md");
});

test.each([".claude-plugin/marketplace.json", "kit/.claude-plugin/plugin.json", "kit/hooks/hooks.json"])(
  "why knows %s as a plugin's config",
  (path) => {
    expect(why(path)).toMatch(/reads it as a config.* the plugin "kit", which adds [1-9]\d* tokens/);
    expect(why(path)).not.toContain("does not look for");
  },
);

test("other JSON in a plugin is no config", () => {
  expect(why("kit/package.json")).toContain("does not look for");
});
