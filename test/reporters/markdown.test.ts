import fc from "fast-check";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { expect, test } from "vitest";
import { formatMarkdown } from "../../src/reporters/markdown.ts";
import { cli, git, repositoryWith, writeFiles } from "../support/cli.ts";
import { linted } from "../support/memory.ts";
import { ACTS_IN_A_LOG, HOSTILE, resultSaying, resultWith, starved } from "../support/reported.ts";

const fileUrl = "https://github.com/o/r/blob/main/";
const parser = unified().use(remarkParse).use(remarkGfm);
const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];
const nodesOf = (page, type) => flatten(parser.parse(page)).filter((node) => node.type === type);

/** Every node but text and code, with each piece of HTML. */
const structureOf = (page) =>
  flatten(parser.parse(page))
    .filter(({ type }) => type !== "text" && type !== "inlineCode")
    .map(({ type, value }) => value ?? type);
const tame = structureOf(formatMarkdown(resultSaying("tame")));

function expectInert(text) {
  const page = formatMarkdown(resultSaying(text));
  expect(structureOf(page)).toEqual(tame);
  for (const { value } of nodesOf(page, "text")) expect(value).not.toMatch(/[@#]|GH-\d|[\da-f]{7}|:\w+:|\$\D/);
  expect(page).not.toMatch(ACTS_IN_A_LOG);
  expect(page).not.toMatch(/^\s*::/m);
}

test.each(HOSTILE)("%j stays text", (text) => {
  expectInert(text);
  const links = nodesOf(formatMarkdown(resultSaying(text), { fileUrl }), "link");
  expect(links.map(({ url }) => decodeURIComponent(new URL(url).pathname))).toEqual(
    Array(10).fill(`/o/r/blob/main/${text}`),
  );
});

test("any mix of markup stays text", () => {
  const piece = fc.constantFrom(..."`|\\[]()<>*_~!:;&\"' .-a", "@a", "#1", "www.a.b", "http://a.b", "\n");
  fc.assert(
    fc.property(fc.stringOf(piece, { maxLength: 12 }), (text) => expectInert(`a${text}`)),
    { numRuns: 40 },
  );
}, 30_000);

test("a file's own name and headings stay text", () => {
  const page = formatMarkdown(
    linted({ ...starved(0), "@team|x/AGENTS.md": `${"Kept.\n".repeat(50)}# <b>@octocat #1\n` }),
  );
  expect(nodesOf(page, "inlineCode").map(({ value }) => value)).toEqual(
    expect.arrayContaining(["@team|x", "<b>@octocat", "#1"]),
  );
});

test("a change gives the verdict, the notice, tokens and cost, then one block for one cause", async () => {
  const root = repositoryWith(starved(3));
  git(root, "add", "-A");
  git(root, "commit", "-qm", "Start");
  writeFiles(root, { ...starved(3, 5), "agent-budget.config.json": '{ "budget": { "total": 99999 } }' });
  const { code, stdout } = await cli(root, ["lint", "--base", "HEAD", "--format", "markdown", "--model", "gpt-5"]);
  const [verdict, notice, , sizes, , , parts, ...rest] = stdout
    .split("\n\n")
    .filter((block) => !block.startsWith("With this change"));
  expect(code).toBe(1);
  expect(verdict).toMatch(/^### ❌ agent-budget: 3 errors · up to \+20 tokens a request · up to \+\$[\d.]+ a month$/);
  expect(parts).toContain("| Text under no heading | `AGENTS.md:1` | grown | +20 |");
  expect(notice).toContain("> [!WARNING]\n> This change edits `agent-budget.config.json`");
  expect(sizes).toMatch(
    /\| Codex \S+ \| \*\*\+20\*\* \| [\d,]+ \| `AGENTS.md` \+20 \| \*\*\+\$[\d.]+\*\*, now \$[\d.]+ /,
  );
  expect(stdout).toMatch(/Cost for Codex: an estimate for gpt-5 at prices of \d{4}-\d\d-\d\d/);
  expect(rest[0]).toMatch(/^❌ \*\*Error\*\* in `AGENTS.md`: .* so 3 files lose text/);
  expect(rest[1]).toBe("<details><summary>The 3 files</summary>");
});

test("without a base it gives each agent's size, and says when it has no price", () => {
  const result = linted({ "AGENTS.md": "Be brief.\n" }, { model: "in-house" });
  const [, row] = nodesOf(formatMarkdown(result), "tableRow");
  expect(row.children[1].children[0].value).toBe(result.prompts[0].tokens.total.toLocaleString("en"));
  expect(formatMarkdown(result)).toContain("No price is known for in-house (Codex).");
});

test("a changed check gets no tick, even with no finding", () => {
  expect(formatMarkdown({ ...resultSaying("a"), findings: [] })).toMatch(/^### ⚠️ agent-budget: No problems/);
});

test("a path outside the repository is no link", () => {
  const page = formatMarkdown(resultWith([{ path: "~/.codex/AGENTS.md" }, { path: "/etc/a" }]), { fileUrl });
  expect(nodesOf(page, "link")).toEqual([]);
});

test.each([200, 700, 3000, 8000, 20_000])(
  "within %i bytes it stays whole, keeps the worst and says so",
  (maxLength) => {
    const warnings = Array.from({ length: 200 }, (_, line) => ({
      severity: "warning",
      line,
      headline: "很长".repeat(20),
      details: [],
    }));
    const result = linted(starved(30));
    const findings = [...result.findings, ...resultWith(warnings).findings];
    const page = formatMarkdown({ ...result, findings }, { maxLength });
    const shown = (page.includes("**Error**") ? 30 : 0) + page.split("**Warning**").length - 1;
    expect(Buffer.byteLength(page)).toBeLessThanOrEqual(maxLength);
    expect(page).toContain("30 errors, 200 warnings");
    expect(page.includes("**Error**")).toBe(maxLength > 200);
    expect(page).toContain(`Shortened to fit, without ${230 - shown} findings.`);
    expect(page.split("<details>").length).toBe(page.split("</details>").length);
  },
);

test("a long table is shed before any finding", () => {
  const page = formatMarkdown(linted(starved(80)), { maxLength: 3000 });
  expect(page).toContain("The worst 10 of the 80 files");
  expect(page).toContain("Shortened to fit.");
  expect(formatMarkdown(linted(starved(1)), { maxLength: 5 })).toBe("");
});
