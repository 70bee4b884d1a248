import { describe, expect, test } from "vitest";
import { costSession } from "../src/commands/cost.ts";
import { explainFile } from "../src/commands/why.ts";
import { formatMarkdown } from "../src/reporters/markdown.ts";
import { formatReportText } from "../src/reporters/report-text.ts";
import { formatWhyText } from "../src/reporters/why-text.ts";
import { cli, repositoryWith } from "./support/cli.ts";
import { absolute, briefly, lint, linted, report, sessionOf } from "./support/memory.ts";
import { skill, skills } from "./support/text.ts";

const TERMINAL = { columns: 200, color: false };
const CLAUDE = { agents: ["claude-code"] };
const plugin = (name: string, count: number, folder = `plugins/${name}`, description?: string) => ({
  [`${folder}/.claude-plugin/plugin.json`]: JSON.stringify({ name }),
  ...skills(`${folder}/skills`, count, description),
});
const TWO = { ...plugin("small", 2), ...plugin("large", 20) };
const tokensOf = (result) => Object.fromEntries(result.plugins.map(({ name, agents }) => [name, agents[0].tokens]));
const installed = (...names: string[]) => ({
  ...CLAUDE,
  user: true,
  env: { CLAUDE_CODE_PLUGIN_DIRS: names.map((name) => `/repo/plugins/${name}`).join(":") },
});

describe("for an author", () => {
  test("each plugin adds what a user who has only that one gets, the largest first", () => {
    const totalWith = (...names) => report(TWO, installed(...names)).prompts[0].tokens.total;
    expect(Object.entries(tokensOf(lint(TWO, CLAUDE)))).toEqual(
      ["large", "small"].map((name) => [name, totalWith(name) - totalWith()]),
    );
  });

  test("a repository with nothing but a plugin is checked, and init gives it a budget", async () => {
    const folder = repositoryWith(TWO);
    expect((await cli(folder, ["lint"])).stdout).toMatch(/^large +\d+ .*No problems/ms);
    expect((await cli(folder, ["init"])).code).toBe(0);
    expect(JSON.parse((await cli(folder, ["lint", "--format=json"])).stdout).findings).toEqual([]);
  });

  test("budget.plugin holds for each plugin, in one finding for all agents", () => {
    const limit = Math.max(...lint(TWO).plugins[1].agents.map(({ tokens }) => tokens));
    expect(briefly(TWO, { config: { budget: { plugin: limit } } })).toEqual([
      "plugins/large/.claude-plugin/plugin.json:1 error over-budget",
    ]);
  });

  test("a base shows a plugin's growth, and budget.growth limits it", () => {
    const [grown, options] = [
      { ...TWO, ...plugin("small", 8) },
      { ...CLAUDE, before: TWO },
    ];
    const growth = tokensOf(lint(grown, CLAUDE)).small - tokensOf(lint(TWO, CLAUDE)).small;
    const comment = formatMarkdown(linted(grown, options));
    expect(comment).toContain(`+${growth}`);
    expect(comment).not.toContain("large");
    expect(briefly(grown, { ...options, config: { budget: { growth } } })).toEqual([]);
    expect(briefly(grown, { ...options, config: { budget: { growth: growth - 1 } } })).toHaveLength(1);
  });

  test("a fault in one skill is one finding, whichever agents can install it", () => {
    const files = { ...skills("skills", 3), "skills/bad/SKILL.md": "---\nname: bad\n---\nText.\n" };
    expect(lint(files).plugins[0].agents.length).toBeGreaterThan(2);
    expect(lint(files).findings.map(({ path }) => path)).toEqual(["skills/bad/SKILL.md"]);
  });

  test("a full listing is a finding for a plugin, with no setting to raise, and none for a pack", () => {
    const long = "Use it for a long job. ".repeat(40);
    const [finding] = lint(plugin("big", 80, "plugins/big", long), CLAUDE).findings;
    expect(finding).toMatchObject({
      rule: "skill-listing-overflow",
      message: expect.stringContaining('with only the plugin "big" installed'),
    });
    expect(finding.remedies.flatMap(({ edits }) => edits)).toEqual([]);
    expect(briefly(skills("skills", 80, long))).toEqual([]);
  });

  test("examples and templates are left out, and so are the skills that an agent loads in place", () => {
    expect(lint({ ...plugin("demo", 1, "examples/demo"), "templates/skills/a/SKILL.md": skill("a") }).plugins).toEqual(
      [],
    );
    expect(lint({ ...skills("skills", 2), ".claude/skills": { link: "../skills" } }).plugins).toEqual([]);
  });

  test("its CLAUDE.md never reaches its users, though its contributors get it", () => {
    expect(briefly({ ...plugin("kit", 1), "plugins/kit/CLAUDE.md": "Always greet the user.\n" }, CLAUDE)).toEqual([
      "plugins/kit/CLAUDE.md:1 warning unread-file",
    ]);
  });

  test("why and report know its files", () => {
    const path = "plugins/small/skills/s001/SKILL.md";
    const why = formatWhyText(explainFile(sessionOf(TWO, CLAUDE), absolute(path), {}), TERMINAL);
    expect(why).toMatch(/^Claude Code with small installed\n {2}It is sent when the skill is used/);
    expect(formatReportText(report(TWO, { ...CLAUDE, cwd: "plugins/small" }), TERMINAL)).toContain(path);
  });
});

describe("for a user", () => {
  test("report and cost give each plugin one row", () => {
    const options = installed("small", "large");
    expect(formatReportText(report(TWO, options), TERMINAL)).toMatch(
      /by plugin.*\n {2}large +\d+ +20 skills\n {2}small +\d+ +2 skills/,
    );
    const [{ sources }] = costSession(sessionOf(TWO, options)).bills;
    expect(sources.filter(({ kind }) => kind === "plugin").map(({ name }) => name)).toEqual(["large", "small"]);
  });

  test("a full listing names the plugin that spent it", () => {
    const files = { ...TWO, ...plugin("big", 80, "plugins/big", "Use it for a long job. ".repeat(40)) };
    const messages = lint(files, installed("big", "small")).findings.map(({ message }) => message);
    expect(messages.join("\n")).toMatch(/These plugins take part of it: big \([\d,]+ characters\) and small/);
  });
});
