import { describe, expect, test } from "vitest";
import { briefly, lint } from "../support/memory.ts";
import { lines } from "../support/text.ts";

const CUT = { "AGENTS.md": lines(700) };
const NEAR = { "AGENTS.md": lines(100), "a/AGENTS.md": lines(500, "a"), "b/AGENTS.md": lines(500, "b") };

describe("where the config is", () => {
  test.each([
    [
      "a file as people save it",
      { "agent-budget.config.json": '\uFEFF// ours\r\n{"rules": {"truncated-file": "warning",},}' },
    ],
    ["package.json", { "package.json": { agentBudget: { version: 1, rules: { "truncated-file": "warning" } } } }],
  ])("%s", (_, files) => {
    expect(briefly({ ...CUT, ...files })).toEqual(["AGENTS.md:656 warning truncated-file"]);
  });

  test("a broken package.json without our key is not our business", () => {
    expect(briefly({ "AGENTS.md": "Be brief.", "package.json": "{" })).toEqual([]);
  });
});

test.each([
  [{ budgets: {} }, 'agent-budget.config.json:2: unknown key "budgets". Did you mean "budget"?'],
  [{ rules: { "truncate-file": "off" } }, 'unknown key "rules.truncate-file". Did you mean "truncated-file"?'],
  [{ rules: { "near-limit": "warn" } }, 'rules.near-limit cannot be "warn". Did you mean "warning"?'],
  [
    { rules: { "near-limit": ["error", { percnt: 1 }] } },
    'unknown key "rules.near-limit[1].percnt". Did you mean "percent"?',
  ],
  [{ agents: { codx: true } }, 'Did you mean "codex"?'],
  [{ agents: { codex: { version: "latest" } } }, 'agents.codex.version must look like "2026.3.28"'],
  [{ budget: { total: "25k" } }, "budget.total must be a whole number"],
  [{ overrides: [{ rules: {} }] }, 'overrides[0] needs the key "files"'],
  [{ ignore: ["*a*a*a*a*a*a*a*a*a"] }, "ignore[0] is too complex"],
  [{ version: 2 }, "version 2 needs a newer agent-budget"],
])("%j is refused", (config, message) => {
  expect(() => lint(CUT, { config })).toThrow(message);
});

describe("what it changes", () => {
  test("a rule's options", () => {
    expect(briefly(NEAR)).toHaveLength(2);
    expect(briefly(NEAR, { config: { rules: { "near-limit": ["warning", { percent: 95 }] } } })).toEqual([]);
  });

  test("levels and options for some files", () => {
    const overrides = [
      { files: ["a/**"], rules: { "near-limit": "error" } },
      { files: ["b"], rules: { "near-limit": ["warning", { percent: 95 }] } },
    ];
    expect(briefly(NEAR, { config: { overrides } })).toEqual(["a/AGENTS.md:1 error near-limit"]);
  });

  test("ignored paths", () => {
    expect(briefly(NEAR, { config: { ignore: ["./a/"] } })).toEqual(["b/AGENTS.md:1 warning near-limit"]);
    expect(briefly(NEAR, { config: { ignore: ["*/AGENTS.md", "!a"] } })).toEqual(["a/AGENTS.md:1 warning near-limit"]);
  });

  test.each([
    ["NFD", "NFC"],
    ["NFC", "NFD"],
  ])("a pattern in %s ignores a folder whose name is in %s", (patternForm, folderForm) => {
    const files = { "AGENTS.md": lines(100), [`${"café".normalize(folderForm)}/AGENTS.md`]: lines(500, "a") };
    expect(briefly(files)).toHaveLength(1);
    expect(briefly(files, { config: { ignore: ["café".normalize(patternForm)] } })).toEqual([]);
  });

  test("the agents and their versions", () => {
    const { prompts } = lint({}, { config: { agents: { codex: { version: "0.170.0" } } } });
    expect(prompts).toMatchObject([{ agent: "codex", version: "0.170.0" }]);
    expect(lint(CUT, { config: { agents: { codex: false } } }).prompts).toEqual([]);
  });

  test("fixtures, templates and examples are start folders only when named", () => {
    const folders = [
      "examples/a",
      "test/__fixtures__",
      "x/template",
      "vendor/y",
      "testdata",
      ".agents/skills/a",
      "data",
      "src",
    ];
    const files = Object.fromEntries(folders.map((folder) => [`${folder}/AGENTS.md`, "Be brief."]));
    const cwds = (options) => lint(files, options).prompts.map(({ cwd }) => cwd);
    expect(cwds({})).toEqual([".", "data", "src"]);
    expect(cwds({ config: { startFolders: ["examples/*"] } })).toEqual([".", "data", "examples/a", "src"]);
    expect(cwds({ paths: ["vendor"] })).toEqual([".", "vendor", "data", "src", "vendor/y"]);
  });
});
