import { expect, test } from "vitest";
import { cli, repositoryWith } from "../support/cli.ts";
import { lines, skill } from "../support/text.ts";

const FILES = {
  "AGENTS.md": lines(650),
  "CLAUDE.md": "Read @docs/all.md first.\n",
  "docs/all.md": "\n@style.md\n@gone.mdc\n",
  "docs/style.md": "Use tabs.\n",
  "docs/gone.mdc": "Never read.\n",
  "docs/other.md": "Nobody loads this.\n",
  "api/AGENTS.md": `## Kept\n${lines(2)}## Cut\n${lines(5)}## Lost\n${lines(1)}`,
  ".claude/rules/sql.md": '---\npaths: "**/*.sql"\n---\nName constraints.\n',
  ".agents/skills/one/SKILL.md": skill("one"),
  "examples/app/AGENTS.md": "An example.\n",
};

const why = async (...args: string[]) => (await cli(repositoryWith(FILES), ["why", ...args])).stdout;
const said = async (...args: string[]) => (await why(...args)).replace(/\s+/g, " ");

test.each([
  ["api/AGENTS.md:2", "Started in api: Line 2 is sent in every request."],
  ["api/AGENTS.md:9", "Line 9 is not sent, because AGENTS.md takes 32,500 of the 32,768 bytes"],
  ["api/AGENTS.md", "Claude Code It is not sent, because CLAUDE.md turns off"],
  ["docs/style.md", "All of it is sent in every request. It is imported by CLAUDE.md:1, then docs/all.md:2."],
  ["docs/gone.mdc", "its import at docs/all.md:3 does not work"],
  ["docs/other.md", "Codex It is not sent, because the agent does not look for this file"],
  [".claude/rules/sql.md:4", "Line 4 is sent when"],
  [".agents/skills/one/SKILL.md", "when the skill is used. Each request has its name alone."],
  ["examples/app/AGENTS.md", "Started in examples/app: All of it is sent"],
])("why %s", async (target, text) => {
  expect(await said(target)).toContain(text);
});

test("lists a cut file's sections as kept, cut or lost", async () => {
  const { agents } = JSON.parse(await why("api/AGENTS.md", "--format", "json"));
  expect(agents[0].fates[0].sections.map(({ title, status }) => `${title} ${status}`)).toEqual([
    "Kept kept",
    "Cut cut",
    "Lost lost",
  ]);
  expect(await why("api/AGENTS.md")).toMatch(/^ {2}cut +4-9 +\d+ +## Cut$/m);
});

test("--lines shows each agent's gutter, and no secret", async () => {
  expect(await why("api/AGENTS.md", "--lines")).toMatch(/^ 7 \+- │ - rule 3.*\n 8 -- │ - rule 4/m);
  const root = repositoryWith({ "AGENTS.md": "password: q7Zk2mV9xR4tB8nLw3Hc\n" });
  expect((await cli(root, ["why", "AGENTS.md", "--lines"])).stdout).toContain("password: [hidden]");
});

test.each([
  ["nope.md", "does not exist"],
  ["CLAUDE.md:7", "has 1 line, so it has no line 7"],
  ["docs", "not a file"],
])("why %s is a usage error", async (target, message) => {
  expect(await cli(repositoryWith(FILES), ["why", target])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});

test.each([
  ["docs/notes.md", "does not look for this file"],
  ["docs/s.md", "does not look for this file"],
  ["AGENTS.md", "Codex It is not sent, because it is empty."],
  [".claude/skills/one/more.md", "it is one of a skill's files"],
  ["CLAUDE.md:2", "Line 2 is not sent, because the agent removes or rewrites it,"],
])("why %s gives its own reason, and lists no section as lost", async (target, text) => {
  const root = repositoryWith({
    "AGENTS.md": "",
    "CLAUDE.md": "# One\n<!-- note -->\n# Two\n@missing/notes.md\n",
    "docs/notes.md": "Notes.\n",
    "docs/s.md": "Other notes.\n",
    ".claude/skills/one/SKILL.md": skill("one"),
    ".claude/skills/one/more.md": "More.\n",
  });
  const { stdout } = await cli(root, ["why", target]);
  expect(stdout.replace(/\s+/g, " ")).toContain(text);
  expect(stdout).not.toMatch(/^ +(?:cut|lost) /m);
});

test.each([".codex/config.toml", ".env"])("--lines does not print %s", async (name) => {
  const root = repositoryWith({ "AGENTS.md": "Be brief.\n", [name]: 'DB_PASS = "open-sesame"\n' });
  expect(await cli(root, ["why", name, "--lines"])).toMatchObject({ code: 2, stdout: "" });
});

test.each([
  ["AGENTS.md", "It is sent in every request, but garbled, because the file is not valid UTF-8"],
  ["AGENTS.md:2", "Line 2 is sent in every request, but garbled, because the file is not valid UTF-8"],
  ["AGENTS.md:1", "Line 1 is sent in every request."],
])("%s in Latin-1 is not said to arrive as written", async (target, words) => {
  const cwd = repositoryWith({ "AGENTS.md": Buffer.from("# Rules\nOrder a café.\n", "latin1") });
  expect((await cli(cwd, ["why", target])).stdout.replace(/\s+/g, " ")).toContain(words);
});
