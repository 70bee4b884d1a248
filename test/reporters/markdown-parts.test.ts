import { expect, test } from "vitest";
import { optimizeSession } from "../../src/commands/optimize.ts";
import { formatMarkdown } from "../../src/reporters/markdown.ts";
import { countTokens } from "../../src/tokens/count.ts";
import { linted, sessionOf } from "../support/memory.ts";
import { lines } from "../support/text.ts";

const section = (title, size = 3) => `## ${title}\n${lines(size, title.toLowerCase())}`;
const skill = (name, description) => `---\nname: ${name}\ndescription: ${description}\n---\nSteps.\n`;
const codex = { agents: ["codex"], model: "gpt-5" };
const changed = (before, after, options = codex) => linted(after, { ...options, before });
const partsOf = ({ prompts }) =>
  prompts[0].changes.flatMap(({ parts = [] }) => parts).map(({ name, change }) => `${name} ${change}`);
const firstLine = (result) => formatMarkdown(result).split("\n")[0];

test.each([
  ["LF", (text) => text],
  ["CRLF and a byte order mark", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
])("sections are matched by heading, wherever they move, with %s", (_, saved) => {
  const before = section("Style") + section("Tests") + section("Old", 6) + section("Long", 9);
  const after = section("Deploy", 20) + section("Tests", 13) + section("Style") + section("Long", 8);
  const result = changed({ "AGENTS.md": saved(before) }, { "AGENTS.md": saved(after) });
  expect(partsOf(result)).toEqual(["Deploy added", "Tests grown", "Old removed", "Long shrunk"]);
});

test("a section's row has its line and its tokens", () => {
  const result = changed({ "AGENTS.md": section("Style") }, { "AGENTS.md": section("Style") + section("Deploy") });
  const row = `| Section \`Deploy\` | \`AGENTS.md:5\` | added | +${countTokens(section("Deploy"))} |`;
  expect(formatMarkdown(result)).toContain(row);
});

test("a repeated heading is told apart by its parent", () => {
  const file = (size) => ({ "AGENTS.md": `# Web\n${section("Tests")}# Api\n${section("Tests", size)}` });
  expect(partsOf(changed(file(3), file(9)))).toEqual(["Api > Tests grown"]);
});

test("a renamed file shows only the sections that changed", () => {
  const importing = (name, more = "") => ({ "CLAUDE.md": `@${name}\n`, [name]: section("Style", 20) + more });
  const result = changed(importing("a.md"), importing("b.md", section("Tests")), { agents: ["claude-code"] });
  expect(partsOf(result)).toEqual(["Tests added"]);
});

test("skills are named, and a longer body is no growth", () => {
  const files = (skills) =>
    Object.fromEntries(Object.entries(skills).map(([name, text]) => [`.agents/skills/${name}/SKILL.md`, text]));
  const before = files({ a: skill("a", "Short."), b: skill("b", "Same."), c: skill("c", "Gone.") });
  const after = files({ a: skill("a", "Now it says a good deal more."), b: `${skill("b", "Same.")}More.\n` });
  const result = changed(before, after, { agents: ["gemini-cli"] });
  expect(partsOf(result).sort()).toEqual(["a grown", "c removed"]);
  expect(formatMarkdown(result)).toMatch(/\| Skill `a` \| `.agents\/skills\/a\/SKILL.md:3` \| grown \| \+\d+ \|/);
});

const tool = (name, description) => ({ name, description, inputSchema: { type: "object" } });

test("the tools of a new server are named", () => {
  const base = { "AGENTS.md": "Be brief.\n" };
  const after = { ...base, "opencode.json": { mcp: { docs: { type: "local", command: ["docs"] } } } };
  const options = { agents: ["opencode"], tools: { docs: { tools: [tool("search", "Finds pages.")] } } };
  expect(formatMarkdown(changed(base, after, options))).toMatch(
    /\| Tool `search` of `docs` \| .* \| added \| \+\d+ \|/,
  );
});

test("a server's own tool list gives the first line and the rows", () => {
  const listing = (...tools) => ({ "tools.json": { tools } });
  const [before, after] = [listing(tool("a", "Short.")), listing(tool("a", "Short."), tool("b", "New."))];
  const result = changed(before, after, { paths: ["tools.json"] });
  const growth = result.manifests[0].tokens - result.manifests[0].previousTokens;
  expect(firstLine(result)).toContain(`· +${growth} tokens a request`);
  expect(formatMarkdown(result)).toContain("| Tool `b` | `tools.json` | added |");
});

test("lost text shows as cut, with the plan that optimize makes", () => {
  const start = section("Style", 30) + section("Tests", 30);
  const config = { ".codex/config.toml": `project_doc_max_bytes = ${start.length + 100}\n` };
  const after = { ...config, "AGENTS.md": section("Reference", 25) + start };
  const result = changed({ ...config, "AGENTS.md": start }, after);
  const { moves } = optimizeSession(sessionOf(after, codex)).result;
  expect(partsOf(result).sort()).toEqual(["Reference added", "Tests cut"]);
  expect(result.plan).toEqual(moves);
  expect(formatMarkdown(result)).toContain(`| ${moves[0].tokens} | \`${moves[0].to}\` |`);
});

test("the first line has the change, its sign, or that there is none", () => {
  const [small, large] = [{ "AGENTS.md": lines(10) }, { "AGENTS.md": lines(100) }];
  expect(firstLine(changed(small, large))).toMatch(/: No problems · \+[\d,]+ tokens a request · \+\$[\d.]+ a month$/);
  expect(firstLine(changed(large, small))).toMatch(/ · -[\d,]+ tokens a request · -\$[\d.]+ a month$/);
  expect(firstLine(changed(small, small))).toBe("### ✅ agent-budget: No problems · no change in tokens or cost");
  expect(firstLine(changed(small, large, { ...codex, model: "in-house" }))).toMatch(/tokens a request$/);
  expect(changed(small, large).plan).toBeUndefined();
});

test("one agent's growth is not hidden by another's larger saving", () => {
  const files = (agents, claude) => ({ "AGENTS.md": lines(agents), "CLAUDE.md": lines(claude, "claude") });
  const result = changed(files(10, 100), files(12, 10), { agents: ["codex", "claude-code"] });
  expect(firstLine(result)).toMatch(/ · up to \+\d\d tokens a request/);
});

test("rows past the tenth are folded", () => {
  const many = Array.from({ length: 14 }, (_, n) => section(`Topic${n}`)).join("");
  const page = formatMarkdown(changed({ "AGENTS.md": "Be brief.\n" }, { "AGENTS.md": `Be brief.\n${many}` }));
  expect(page).toContain("<summary>4 more rows</summary>");
});
