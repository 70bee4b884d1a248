import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { clawCode } from "../../src/agents/claw-code/index.ts";
import { sum } from "../../src/base/collections.ts";
import { briefly, type Files, type Options } from "../support/memory.ts";
import { contextOf, modelled } from "../support/modelled.ts";
import { lines, skill } from "../support/text.ts";

const started = modelled(clawCode);
const SETTINGS = ".claw/settings.json";
const faults = (files: Files) => briefly(files, { agents: ["claw-code"] }).filter((line) => !line.includes(" info "));
const sent = (files: Files, options?: Options) =>
  started(files, options).sources.filter(({ kind }) => kind === "instructions");
const order = (files: Files, options?: Options) => sent(files, options).map(({ path }) => path?.slice("/repo/".length));

/** A text of this many code points that no other tag gives. */
const sized = (length: number, tag: number, filler = "ab ") =>
  [...`${tag}${filler.repeat(length)}`].slice(0, length - 1).join("") + tag;

function spending(files: Files, cwd = ".") {
  const { sources, budgets } = started(files, { cwd });
  return {
    kept: sources.filter(({ kind }) => kind === "instructions").map(({ text }) => [...text].length),
    charged: budgets[0]?.claims.map(({ spent }) => spent) ?? [],
    hasNotice: sources.some(({ name }) => name === "omission notice"),
  };
}
const rules = (lengths: number[], filler?: string) =>
  Object.fromEntries(lengths.map((length, index) => [`.claw/rules/${index}.md`, sized(length, index, filler)]));

test.each([
  ["CLAW.md", true],
  ["pkg/.claw/instructions.md", true],
  ["CLAUDE.md", false],
])("%s marks it: %s", (path, expected) => {
  expect(clawCode.detect(contextOf({ [path]: "A" }))).toBe(expected);
});

describe("the budget", () => {
  test("a marker is charged, and the nearest file is lost", () => {
    const files = {
      "CLAUDE.md": sized(5000, 1),
      "AGENTS.md": sized(4000, 2),
      "pkg/CLAUDE.md": sized(6000, 3),
      "pkg/api/CLAUDE.md": sized(200, 4),
    };
    expect(spending(files, "pkg/api")).toEqual({
      kept: [4000, 4000, 3987, 0],
      charged: [4013, 4000, 3987, 0],
      hasNotice: true,
    });
    expect(faults(files)).toEqual(
      expect.arrayContaining(["CLAUDE.md:1 error truncated-file", "pkg/api/CLAUDE.md:1 error skipped-file"]),
    );
  });

  test("a cut last file brings no notice", () => {
    const kept = [3000, 2500, 3500, 2990, 10];
    expect(spending(rules([3000, 2500, 3500, 2990, 500]))).toEqual({ kept, charged: kept, hasNotice: false });
  });

  test("a link to an earlier file is free", () => {
    const files = {
      "CLAUDE.md": sized(4001, 1),
      "AGENTS.md": { link: "CLAUDE.md" },
      ".cursorrules": sized(3992, 2),
      "pkg/AGENTS.md": sized(4500, 3),
    };
    expect(spending(files, "pkg")).toEqual({ kept: [4000, 3992, 3995], charged: [4013, 3992, 3995], hasNotice: false });
  });

  test("trimming keeps a BOM, and CRLF counts twice", () => {
    expect(spending({ "CLAUDE.md": "\uFEFF a\r\n😀\u0085\r\n" }).charged).toEqual([6]);
  });

  test("it holds for any files", () => {
    const length = fc.oneof(fc.integer({ min: 2, max: 6000 }), fc.integer({ min: 3980, max: 4020 }));
    const filler = fc.constantFrom("ab ", "规则 ", "😀 ", "a\r\n");
    const property = fc.property(fc.array(length, { maxLength: 7 }), filler, (lengths, text) => {
      const files = rules(lengths, text);
      const { kept, charged } = spending(files);
      expect(sum(charged, Number)).toBeLessThanOrEqual(12_000);
      for (const [index, source] of sent(files).entries()) {
        const left = 12_000 - sum(charged.slice(0, index), Number);
        const whole = lengths[index] ?? 0;
        expect(kept[index]).toBe(Math.min(whole, 4000, left));
        expect(charged[index]).toBe(Math.min(whole > 4000 ? 4013 : whole, left));
        expect(source.file?.text.startsWith(source.text)).toBe(true);
        expect(source.loss?.amount ?? 0).toBe(whole - Number(kept[index]));
      }
    });
    fc.assert(property, { seed: 4013, numRuns: 60 });
  });
});

describe("discovery", () => {
  const paths = [
    "CLAUDE.md",
    "CLAW.md",
    "AGENTS.md",
    ".claude/CLAUDE.md",
    ".claw/rules/B.TXT",
    ".claw/rules/a.md",
    ".cursorrules",
    ".github/copilot-instructions.md",
    ".windsurfrules/a.md",
    "pkg/CLAW.md",
  ];
  const files = Object.fromEntries(paths.map((path) => [path, path]));

  test("every name loads, from the git root down", () => {
    expect(order({ ...files, ".claw/rules/c.json": "C", "CLAUDE.local.md": " \n" }, { cwd: "pkg" })).toEqual(paths);
    expect(order(files, { cwd: "pkg", git: false })).toEqual(["pkg/CLAW.md"]);
  });

  test("rulesImport counts only in the working directory", () => {
    const chosen = { ...files, [SETTINGS]: { rulesImport: ["Copilot"] } };
    expect(order(chosen).slice(6)).toEqual([".github/copilot-instructions.md"]);
    expect(order(chosen, { cwd: "pkg" })).toEqual(paths);
    expect(started(chosen, { cwd: "pkg" }).problems).toMatchObject([{ kind: "ignored-setting", maxSeverity: "info" }]);
  });

  test("texts that differ only in line ends and blank lines count once", () => {
    expect(order({ "CLAUDE.md": "a\n\nb", "CLAW.md": "a \r\n\r\n\r\nb\r\n", "AGENTS.md": "a\nb" })).toEqual([
      "CLAUDE.md",
      "AGENTS.md",
    ]);
  });

  test("a skill costs nothing at the start", () => {
    const path = ".claude/skills/s/SKILL.md";
    expect(started({ [path]: skill("s") }).sourceOf(path)?.load).toBe("on-demand");
  });
});

test.each<[Files, string[]]>([
  [{ "CLAW.md": lines(5), [SETTINGS]: "" }, []],
  [{ "CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": lines(5) }, []],
  [{ ".cursor/rules/a.mdc": "---\nglobs:\nalwaysApply: false\n---\nA" }, []],
  [{ ".cursor/rules/a.mdc": "---\nglobs: *.ts\n---\nA" }, [".cursor/rules/a.mdc:1 warning unscoped-rule"]],
  [{ "CLAW.md": "@a.md\n", "a.md": "A" }, ["CLAW.md:1 warning broken-import"]],
  [{ ".claw/rules/web/a.md": lines(1) }, [".claw/rules/web/a.md:1 warning unread-file"]],
  [{ "CLAW.md": Buffer.from("ok\ncaf\xE9", "latin1") }, ["CLAW.md:2 error invalid-config"]],
  [{ [SETTINGS]: { rulesImport: "cursor" } }, [`${SETTINGS}:2 error invalid-config`]],
  [{ [SETTINGS]: { model: 4 } }, [`${SETTINGS}:2 error invalid-config`]],
  [{ [SETTINGS]: { temperature: 0.5 } }, [`${SETTINGS}:2 error invalid-config`]],
  [{ [SETTINGS]: { mcpServers: { a: { url: "https://example.com" } } } }, [`${SETTINGS}:3 warning ignored-setting`]],
])("case %# gives its findings", (files, expected) => {
  expect(faults(files)).toEqual(expected);
});

describe("the config", () => {
  const withKey = { [SETTINGS]: { env: { TOKEN: ["ghp", "k7Qz2LmP9xRw4TbV8nYc3HdJ6sFa1GeU5oXi"].join("_") } } };

  test("a secret in it is sent, unless a later file replaces it", () => {
    expect(faults(withKey)).toEqual([`${SETTINGS}:3 error secret-in-prompt`]);
    expect(faults({ ...withKey, ".claw/settings.local.json": { env: { TOKEN: "" } } })).toEqual([]);
  });

  test("an unknown key drops a server", () => {
    const { problems, sources } = started({ [SETTINGS]: { mcpServers: { a: { command: "a", cwd: "." } } } });
    expect(problems).toMatchObject([{ kind: "invalid-mcp-manifest", at: { line: 5 } }]);
    expect(sources.filter(({ kind }) => kind === "mcp")).toEqual([]);
  });

  test("a later entry replaces a server whole, and all its tools are sent", () => {
    const files = {
      ".claw.json": { mcpServers: { "a.b": { url: "x" } } },
      [SETTINGS]: { mcpServers: { "a.b": { command: "a" } } },
    };
    const tools = { "a.b": { tools: [{ name: "go", description: "Goes.", inputSchema: {} }] } };
    const { problems, sourceOf } = started(files, { tools });
    expect(problems).toEqual([]);
    expect(sourceOf(SETTINGS)?.text).toBe('{"name":"mcp__a_b__go","description":"Goes.","input_schema":{}}');
  });
});
