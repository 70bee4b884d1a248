import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { codex } from "../../src/agents/codex/index.ts";
import { PROJECT, started, trust, USER } from "../support/codex.ts";
import { briefly, type Files } from "../support/memory.ts";
import { contextOf } from "../support/modelled.ts";

describe("detection", () => {
  test.each([
    [PROJECT, true, false],
    ["pkg/.codex/config.toml", true, false],
    ["pkg/AGENTS.override.md", true, false],
    ["AGENTS.md", false, true],
    ["pkg/AGENTS.md", false, true],
    ["CLAUDE.md", false, false],
  ])("%s: detected %s, assumed %s", (path, isDetected, isAssumed) => {
    const context = contextOf({ [path]: "" });
    expect([codex.detect(context), codex.isAssumed?.(context, [])]).toEqual([isDetected, isAssumed]);
  });

  test("a home folder counts only with --user", () => {
    expect([true, false].map((user) => codex.detect(contextOf({ [USER]: "" }, { user })))).toEqual([true, false]);
  });
});

describe("trust", () => {
  const files = { [PROJECT]: "project_doc_max_bytes = 4", "AGENTS.md": "abcdefgh" };

  test("is assumed, and said to be, without --user", () => {
    const prompt = started({ ...files, [USER]: trust("untrusted") });
    expect(prompt.texts("instructions")).toEqual(["abcd"]);
    expect(prompt.assumed).toContain("a trusted repository");
  });

  test.each([
    ["trusted", trust("trusted"), ["abcd"]],
    ["untrusted", trust("untrusted"), []],
    ["no entry", "", ["abcdefgh"]],
    ["an entry for the parent", trust("trusted", "/"), ["abcdefgh"]],
    ["an entry with a final slash", trust("trusted", "/repo/"), ["abcdefgh"]],
  ])("with --user: %s", (_, config, sent) => {
    const prompt = started({ ...files, [USER]: config }, { user: true });
    expect(prompt.texts("instructions")).toEqual(sent);
    expect(prompt.assumed).not.toContain("a trusted repository");
  });

  test("of a subfolder applies its layer, not the root's", () => {
    const more = { [USER]: trust("trusted", "/repo/a"), "a/.codex/config.toml": 'model = "gpt-5.5"' };
    const prompt = started({ ...files, ...more }, { user: true, cwd: "a" });
    expect([prompt.settings.model?.value, prompt.texts("instructions")]).toEqual(["gpt-5.5", ["abcdefgh"]]);
  });
});

describe("config layers", () => {
  test("each setting comes from the highest layer that has it", () => {
    const files = {
      "/etc/codex/config.toml": 'model_context_window = 9000000\nmodel = "a"',
      [USER]: `model = "gpt-6-sol"\nmodel_reasoning_effort = "low"\n${trust("trusted")}`,
      [PROJECT]: 'model_reasoning_effort = "high"',
      "a/.codex/config.toml": '\nmodel_reasoning_effort = "max"',
    };
    expect(started(files, { user: true, cwd: "a" }).settings).toMatchObject({
      window: { value: 872_000, at: { path: "/etc/codex/config.toml", line: 1 } },
      model: { value: "gpt-6-sol", at: { path: "/home/me/.codex/config.toml" } },
      thinking: { value: { effort: "max" }, origin: "file", at: { path: "/repo/a/.codex/config.toml", line: 2 } },
    });
  });

  test("CODEX_HOME replaces ~/.codex", () => {
    const files = { "~/.codex/AGENTS.md": "usual", "/elsewhere/AGENTS.md": "moved" };
    expect(started(files, { user: true, env: { CODEX_HOME: "/elsewhere" } }).texts("instructions")).toEqual(["moved"]);
  });
});

describe("invalid configs", () => {
  const invalid = (files: Files, user = false) =>
    briefly(files, { user, agents: ["codex"] }).filter((line) => line.endsWith("invalid-config"));

  test.each([
    "model = ",
    "model = 1",
    'project_doc_max_bytes = "64k"',
    "skills.max_context_tokens = 0",
    'sandbox_mode = "open"',
    'approval_policy = "untrusted"',
    'approval_policy = "always"',
    'model_reasoning_effort = ""',
    'model_instructions_file = "missing.md"',
    'model_instructions_file = "blank.md"',
    '[[skills.config]]\nname = "a"',
  ])("%j stops Codex", (line) => {
    const files = { [PROJECT]: `# Shared settings\n${line}`, ".codex/blank.md": " \n" };
    expect(invalid(files)).toEqual([`${PROJECT}:2 error invalid-config`]);
  });

  test.each([
    '\uFEFFmodel = "gpt-5.5"\r\n',
    "skills = {\n  include_instructions = false,\n}",
    "model_context_window = -1",
    'profile = "ignored in a project"',
    'model_instructions_file = "~/out-of-view.md"',
    "unknown_key = 1",
  ])("%j does not", (text) => {
    expect(invalid({ [PROJECT]: text })).toEqual([]);
  });

  test("a project's config is not parsed until it is trusted", () => {
    expect(invalid({ [PROJECT]: "=" }, true)).toEqual([]);
    expect(invalid({ [PROJECT]: "=", [USER]: trust("trusted") }, true)).toEqual([`${PROJECT}:1 error invalid-config`]);
  });

  test("a bad value does no harm once a higher layer replaces it", () => {
    const user = { [USER]: `model = 1\n${trust("trusted")}` };
    expect(invalid(user, true)).toEqual([`${USER}:1 error invalid-config`]);
    expect(invalid({ ...user, [PROJECT]: 'model = "gpt-5.5"' }, true)).toEqual([]);
  });
});

describe("subagents", () => {
  const role = (name: string, description: string) =>
    `name = "${name}"\ndescription = "${description}"\ndeveloper_instructions = "Take care."`;
  const files = {
    "~/.codex/agents/a.toml": role("review", "Mine."),
    ".codex/agents/deep/b.toml": role("review", "Ours."),
    ".codex/agents/c.toml": 'name = "bare"\ndescription = "No instructions."',
  };

  test("a trusted project's role replaces the user's, and an incomplete one is passed over", () => {
    const prompt = started({ ...files, [USER]: trust("trusted") }, { user: true });
    expect(prompt.texts("subagent")).toEqual(["review: {\nOurs.\n}\n"]);
    expect(prompt.passedOver).toMatchObject([{ because: "it has no developer_instructions" }]);
  });

  test.each([
    ["", ["review: {\nMine.\n}\n"]],
    ['model = "gpt-5.5"', []],
    ["agents.enabled = false", []],
  ])("without trust and with %j", (config, listed) => {
    expect(started({ ...files, [USER]: config }, { user: true }).texts("subagent")).toEqual(listed);
  });
});

describe("the byte budget", () => {
  test.each([
    ["Latin-1", Buffer.from("café au lait", "latin1"), "caf\uFFFD a"],
    ["UTF-16", Buffer.from("\uFEFFabcd", "utf16le"), "\uFFFD\uFFFDa\0b\0"],
  ])("charges %s by its raw bytes", (_, bytes, sent) => {
    expect(started({ [PROJECT]: "project_doc_max_bytes = 6", "AGENTS.md": bytes }).texts("instructions")).toEqual([
      sent,
    ]);
  });

  test("sends heads of the files and never more than the limit", () => {
    const text = fc.string({ unit: fc.constantFrom("a", " ", "\r\n", "é", "漢", "🚀"), maxLength: 40 });
    const paths = ["AGENTS.md", "a/AGENTS.md", "a/b/AGENTS.md"];
    const property = fc.property(fc.tuple(text, text, text), fc.nat(150), (texts, limit) => {
      const files = Object.fromEntries(paths.map((path, index) => [path, texts[index] ?? ""]));
      const { sources } = started({ ...files, [PROJECT]: `project_doc_max_bytes = ${limit}` }, { cwd: "a/b" });
      let bytes = 0;
      for (const { file, text: sent } of sources.filter(({ kind }) => kind === "instructions")) {
        expect(file?.text.startsWith(sent.replace(/\uFFFD$/, ""))).toBe(true);
        // A split character took at least one byte.
        bytes += Buffer.byteLength(sent.replace(/\uFFFD$/, "?"));
      }
      expect(bytes).toBeLessThanOrEqual(limit);
    });
    fc.assert(property, { seed: 1, numRuns: 80 });
  });
});
