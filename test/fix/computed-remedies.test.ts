import { expect, test } from "vitest";
import { compile } from "../../src/edits/compile.ts";
import { helpOf } from "../../src/reporters/wording.ts";
import { absolute, linted, sessionOf } from "../support/memory.ts";
import { openclawHome } from "../support/openclaw.ts";
import { lines, skills } from "../support/text.ts";

const document = (sections: Record<string, number>) =>
  `# Rules\n${Object.entries(sections)
    .map(([title, count]) => `## ${title}\n${lines(count, title)}`)
    .join("")}`;

const isAboutLimit = ({ rule }) => /truncated|skipped|near-limit|overflow/.test(rule);

function remedied(files, options = {}) {
  const { findings } = linted(files, options);
  const rulesAfter = (kind: string) => {
    const session = sessionOf(files, options);
    const { edits } = findings[0].remedies.find((remedy) => remedy.kind === kind);
    const changes = compile(
      session.tree,
      edits.map((edit) => ({ ...edit, path: absolute(edit.path) })),
    );
    return session
      .with(changes)
      .analyze()
      .findings.filter(isAboutLimit)
      .map(({ rule }) => rule);
  };
  return { help: helpOf(findings[0]), findings, rulesAfter };
}

test("names the one section to move, and a setting with room to spare", () => {
  const { help, rulesAfter } = remedied({
    "AGENTS.md": document({ Style: 20, Reference: 400, Tests: 150, Releases: 130 }),
  });
  expect(help).toMatch(
    /^Run "agent-budget optimize"\. It moves "Reference" \(lines 23-423\) of AGENTS\.md into a file read on demand, and leaves a link to it\. That ends this cut, takes 4,\d{3} tokens off each request and saves \$1\d\.\d\d a month\./,
  );
  expect(help).toMatch(
    /Or set project_doc_max_bytes to 42000 in \.codex\/config\.toml\. That ends this cut, adds \d{3} tokens/,
  );
  expect(rulesAfter("move")).toEqual([]);
  expect(rulesAfter("raise")).toEqual([]);
});

test("in a monorepo one plan and one setting each save every start folder", () => {
  const files = {
    "AGENTS.md": document({ Style: 200, Reference: 400 }),
    "a/AGENTS.md": lines(100, "a"),
    "b/AGENTS.md": lines(300, "b"),
  };
  const two = remedied(files);
  expect(two.help).toMatch(/^Run .* It moves "Reference" .* saves both start folders .* Or set .* saves both/);
  expect(two.rulesAfter("move")).toEqual([]);

  const { help, findings, rulesAfter } = remedied({ ...files, "c/AGENTS.md": lines(590, "c") });
  expect(help).toMatch(/^Run .* saves all 3 start folders.* Or set project_doc_max_bytes .* saves all 3 start folders/);
  expect(new Set(findings.filter(isAboutLimit).map(helpOf)).size).toBe(1);
  // The largest file has no heading to move, so it stays close to the limit, and the remedy owns up to that.
  expect(help).toContain("brings 1 new warning (near-limit)");
  expect(rulesAfter("move")).toEqual(["near-limit"]);
  expect(rulesAfter("raise")).toEqual([]);
});

test("raises the total too where a higher cap on one file would spend it", () => {
  const { help, rulesAfter } = remedied(openclawHome({}, { "SOUL.md": lines(1200), "MEMORY.md": lines(100, "m") }));
  expect(help).toMatch(
    /bootstrapMaxChars to \d+ and agents\.defaults\.bootstrapTotalMaxChars to \d+ in openclaw\.json/,
  );
  expect(rulesAfter("raise")).toEqual([]);
});

test("says so where no setting helps", () => {
  const { help } = remedied(openclawHome({}, { "USER.md": document({ Name: 5, History: 90 }) }));
  expect(help).toMatch(/^Run .* It moves "History" .* ends this cut, .*\. No setting raises this limit\.$/);
});

test("a file without headings gets the setting, and the size to move", () => {
  expect(remedied({ "AGENTS.md": lines(700) }).help).toMatch(
    /^Move 2,232 bytes out of this file\. Or set project_doc_max_bytes /,
  );
});

test.each([
  [
    "a skill listing",
    { ".codex/config.toml": "[skills]\nmax_context_tokens = 100\n", ...skills(".agents/skills", 8) },
    {},
    /to 150 in \.codex\/config\.toml\. That adds \d+ tokens/,
  ],
  [
    "the user's own agent",
    { "a.md": lines(10) },
    { config: { customAgents: { bot: { files: ["a.md"], fileLimit: 200 } } } },
    /to 590 in agent-budget\.config\.json\. That ends this cut .* change the limit in the agent too/,
  ],
])("the setting for %s works", (_, files, options, said) => {
  const { help, rulesAfter } = remedied(files, options);
  expect(help).toMatch(said);
  expect(rulesAfter("raise")).toEqual([]);
});

test("what a move frees is counted as the limit counts", () => {
  const section = (title) => `## ${title}\n${"规".repeat(594)}\n`;
  const { help, rulesAfter } = remedied({
    "agent-budget.config.json": JSON.stringify({ customAgents: { bot: { files: ["a.md"], fileLimit: 1000 } } }),
    "a.md": section("A") + section("B"),
  });
  expect(help).toMatch(/It moves "B" \(lines 3-4\) of a\.md into a file .* ends this cut/);
  expect(rulesAfter("move")).toEqual([]);
});
