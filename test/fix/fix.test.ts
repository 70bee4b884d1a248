import { chmodSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compile } from "../../src/edits/compile.ts";
import { quotingEdits } from "../../src/edits/quote-frontmatter.ts";
import { planFixes } from "../../src/fix/plan.ts";
import { cli, folderWith, git, posixTest, repositoryWith } from "../support/cli.ts";
import { absolute, sessionOf } from "../support/memory.ts";
import { lines, skill } from "../support/text.ts";

const SKILL = ".agents/skills/one/SKILL.md";
const CONFIG = ".codex/config.toml";
const read = (root: string, name: string) => readFileSync(`${root}/${name}`, "utf8");

test.each([
  ["description: Ships: fast\r\n", 'description: "Ships: fast"\r\n'],
  ['description: Say "it\'s": now\n', "description: 'Say \"it''s\": now'\n"],
  ["argument-hint: [file] [mode]\n", 'argument-hint: "[file] [mode]"\n'],
  ["paths:\n  - **/*.py\n", 'paths:\n  - "**/*.py"\n'],
  ["paths:\n  - **/*.py # ours\n", 'paths:\n  - "**/*.py" # ours\n'],
  ["paths: [**/*.ts, **/*.js]\n"],
  ["tools: [Read, Write\n"],
  ["metadata: {a: 1, b: 2\n"],
  ["a: &shared one\nb: *shared\n"],
  ["tools: [a, b] # fine\n"],
  ["description: |\n  Use: this: way\n"],
  ["tools: [a,\n  b]\n"],
])("quoting %j", (written, expected = written) => {
  const session = sessionOf({ [SKILL]: `---\n${written}---\nkey: a: b\n` });
  const quoted = session.with(compile(session.tree, quotingEdits(session.tree.read(absolute(SKILL)))));
  expect(quoted.tree.read(absolute(SKILL)).text).toBe(`---\n${expected}---\nkey: a: b\n`);
});

describe("--fix", () => {
  posixTest("removes a BOM, quotes a value and moves a key, keeping comments, line ends and modes", async () => {
    const root = repositoryWith({
      [SKILL]: `\uFEFF${skill("one", "Ships: fast").replaceAll("\n", "\r\n")}`,
      [CONFIG]: '# ours\nmodel_reasoning_effort = "xhigh"\n[tui]\nproject_doc_max_bytes = 40000\n',
    });
    chmodSync(`${root}/${SKILL}`, 0o744);
    const { mode } = statSync(`${root}/${SKILL}`);
    const { code, stderr } = await cli(root, ["--fix"]);
    expect(code).toBe(0);
    expect(stderr).toContain("--fix-unsafe would try 1 more change");
    expect(read(root, SKILL)).toBe(skill("one", '"Ships: fast"').replaceAll("\n", "\r\n"));
    expect(read(root, CONFIG)).toBe('# ours\nmodel_reasoning_effort = "xhigh"\nproject_doc_max_bytes = 40000\n[tui]\n');
    expect(statSync(`${root}/${SKILL}`).mode).toBe(mode);
  });

  test("drops a fix that makes something worse, and keeps the others", async () => {
    const config = "[tui]\nproject_doc_max_bytes = 100\n";
    const root = repositoryWith({ "AGENTS.md": lines(10), [CONFIG]: config, [SKILL]: `\uFEFF${skill("one")}` });
    expect((await cli(root, ["--fix"])).stderr).toContain(
      `Left ${CONFIG}:2: its fix would bring a new error in AGENTS.md (truncated-file).\n`,
    );
    expect([read(root, CONFIG), read(root, SKILL)]).toEqual([config, skill("one")]);
  });

  test("leaves a file that is not UTF-8, and gives that as the reason", async () => {
    const bytes = Buffer.from(skill("one", "Café: au lait"), "latin1");
    const root = repositoryWith({ [SKILL]: bytes });
    const { stderr } = await cli(root, ["--fix", "--agent", "deepagents"]);
    expect(stderr).toBe(`Left ${SKILL}:3: ${SKILL} is not valid UTF-8, so writing it back would damage it.\n`);
    expect(readFileSync(`${root}/${SKILL}`).equals(bytes)).toBe(true);
  });

  test("is idempotent, keeps every word and adds no finding", () => {
    const value = fc.array(
      fc.constantFrom("ships", "触发词:", "it:", "[a]", "*b", '"c"', "don't", "@d", "`e`", "#f", "\\g"),
      { minLength: 1, maxLength: 4 },
    );
    const file = fc
      .tuple(fc.constantFrom("", "\uFEFF"), value, value, fc.constantFrom("\n", "\r\n"))
      .map(
        ([bom, description, hint, end]) =>
          bom + skill("one", description.join(" "), `hint: ${hint.join(" ")}\n`).replaceAll("\n", end),
      );
    const config = fc.constantFrom(
      "",
      "[tui] # look\nproject_doc_max_bytes = 40000\n",
      "[tui]\r\nproject_doc_max_bytes = 9\r\n",
    );
    const agents = fc.subarray(["codex", "deepagents", "opencode", "claude-code", "gemini-cli"], { minLength: 1 });
    let changed = 0;
    const property = fc.property(file, config, agents, (text, toml, chosen) => {
      const session = sessionOf(
        {
          "AGENTS.md": lines(2),
          [SKILL]: text,
          ".claude/skills": { link: "../.agents/skills" },
          [CONFIG]: toml,
        },
        { agents: chosen },
      );
      const fixed = planFixes(session).session;
      const words = (source: string) =>
        source
          .replaceAll("''", "'")
          .match(/[\p{L}\d_]+(?:'t)?/gu)
          .sort();
      const keys = (each) =>
        each.analyze().findings.map(({ rule, path }) => `${rule} ${each.tree.realPath(`/repo/${path}`)}`);
      for (const { before, after } of fixed.changes.values())
        expect(words(String(after))).toEqual(words(String(before)));
      expect(keys(session)).toEqual(expect.arrayContaining(keys(fixed)));
      expect(planFixes(fixed).applied).toEqual([]);
      changed += Number(fixed.changes.size > 0);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
    expect(changed).toBeGreaterThan(100);
  });
});

describe("--fix-unsafe", () => {
  test("raises a cap once for all start folders, and a second run changes nothing", async () => {
    const root = repositoryWith({
      "AGENTS.md": lines(700),
      "a/AGENTS.md": lines(300, "a"),
      "b/AGENTS.md": lines(10, "b"),
    });
    expect((await cli(root, ["--fix"])).code).toBe(1);
    expect((await cli(root, ["--fix-unsafe"])).code).toBe(0);
    expect(read(root, CONFIG)).toBe("project_doc_max_bytes = 59000\n");
    expect((await cli(root, ["--fix-unsafe"])).stderr).toBe("Nothing to fix.\n");
  });

  test("says how many tokens a fix adds, as a fresh run counts them", async () => {
    const root = repositoryWith({ "AGENTS.md": lines(700) });
    const total = async () => JSON.parse((await cli(root, ["--format", "json"])).stdout).prompts[0].tokens.total;
    const before = await total();
    const { stderr } = await cli(root, ["--fix-unsafe"]);
    expect(stderr).toBe(
      `Fixed AGENTS.md:656: set project_doc_max_bytes to 42000 in ${CONFIG}. That adds ${(await total()) - before} tokens to each request. Codex reads that file only once the repository is trusted, so not on a fresh clone or in CI.\n`,
    );
  });

  test("leaves a fix that goes in a file that git ignores", async () => {
    const root = repositoryWith({ ".gitignore": ".codex\n", "AGENTS.md": lines(700) });
    const { code, stdout, stderr } = await cli(root, ["--fix-unsafe"]);
    expect(code).toBe(1);
    expect(stderr).toContain(`Left AGENTS.md:656: its fix goes in ${CONFIG}, which git ignores`);
    expect(stdout.replace(/\s+/g, " ")).toContain(`Git ignores ${CONFIG}, so that helps this clone alone.`);
    expect(existsSync(`${root}/${CONFIG}`)).toBe(false);
    expect((await cli(root, ["--fix"])).stderr).toBe("Nothing to fix.\n");
  });

  posixTest("never writes outside the repository", async () => {
    const outside = folderWith();
    const root = repositoryWith({ "AGENTS.md": lines(700), ".codex": { link: outside } });
    const { code, stderr } = await cli(root, ["--fix-unsafe"]);
    expect(code).toBe(1);
    expect(stderr).toMatch(/^Left AGENTS\.md:656: \.codex\/config\.toml cannot be written, since \.codex is a link/);
    expect(existsSync(`${outside}/config.toml`)).toBe(false);
  });
});

test("--fix-dry-run hides the secrets around a change", async () => {
  const server = 's = { command = "db", args = ["--password", "hunter2hunter2"], env = { DB_PASS = "correct-horse" } }';
  const root = repositoryWith({ [CONFIG]: `model_reasoning_effort = "xhigh"\nmcp_servers.${server}\n` });
  const { stdout } = await cli(root, ["--fix-dry-run", "--fix-unsafe"]);
  expect(stdout).toContain('["--password", "[hidden]"], env = { DB_PASS = "[hidden]" }');
});

test("--fix-dry-run prints a patch and writes nothing", async () => {
  const root = repositoryWith({ "AGENTS.md": lines(700), [SKILL]: skill("one", "Ships: fast") });
  const { stdout } = await cli(root, ["--fix-dry-run", "--fix-unsafe"]);
  expect(existsSync(`${root}/${CONFIG}`)).toBe(false);
  writeFileSync(`${root}/fix.patch`, stdout);
  git(root, "apply", "fix.patch");
  expect((await cli(root, ["--fix-unsafe"])).stderr).toBe("Nothing to fix.\n");
});
