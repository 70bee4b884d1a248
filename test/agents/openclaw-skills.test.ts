import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { earlyLengthOf, fitEarlyListing, fitListing, lengthOf } from "../../src/agents/openclaw/skill-budget.ts";
import { listSkills } from "../../src/agents/openclaw/skill-listing.ts";
import { JSON5, parseJson } from "../../src/parse/json.ts";
import { absolute, ROOT } from "../support/memory.ts";
import { contextOf } from "../support/modelled.ts";
import { skill, skills } from "../support/text.ts";

const EARLY = "2026.3.28";

function listing(files, { settings, version = "2026.9.6", window = 1_000_000, isSoleAgent = true, ...options } = {}) {
  const context = contextOf(
    { ...files, ...(settings && { "openclaw.json": settings }) },
    { mode: "headless", ...options },
  );
  const { tree } = context;
  const config = settings && parseJson(tree.read(absolute("openclaw.json")), JSON5).node;
  const result = listSkills(context, {
    version,
    config,
    entry: config?.get("agents", "entries", "main"),
    agentId: "main",
    workspace: ROOT,
    stateDir: `${tree.home}/.openclaw`,
    window,
    isSoleAgent,
    plugins: [],
    resolvePath: absolute,
  });
  const own = result.sources.filter(({ path }) => path);
  return {
    ...result,
    own,
    names: own.filter(({ listing }) => listing.listed).map(({ name }) => name),
    reasons: Object.fromEntries(result.passedOver.map(({ path, because }) => [tree.show(path), because])),
    builtinTokens: result.sources.find(({ path }) => !path)?.tokens ?? 0,
  };
}

const withLimits = (limits) => ({ plugins: { enabled: false }, skills: { allowBundled: ["none"], limits } });
const gated = (name, gate) => skill(name, "Gated.", `metadata: ${JSON.stringify({ openclaw: gate })}\n`);

describe("built-in skills", () => {
  test.each([
    ["2026.9.6", 22, 6498, 132 + 1526],
    [EARLY, 6, 3035, 203 + 639],
  ])("have their recorded size in %s", (version, count, characters, tokens) => {
    const { budgets, builtinTokens, assumed } = listing({}, { version });
    expect([budgets[0].claims.length, budgets[0].wanted]).toEqual([count, characters]);
    expect(Math.abs(builtinTokens - tokens)).toBeLessThan(5);
    expect(assumed).toEqual(["the bundled skills of plain Linux"]);
  });

  test.each([
    [{ settings: { skills: { allowBundled: [] } } }, 22],
    [{ settings: { skills: { allowBundled: ["weather"] } } }, 3],
    [{ settings: { plugins: { deny: ["canvas"] } } }, 21],
    [{ isSoleAgent: false }, 18],
    [{ user: true }, 17],
    [{ user: true, env: { PATH: absolute("~/bin") } }, 18],
  ])("with %j there are %i", (options, count) => {
    expect(listing({ "~/bin/gh": "" }, options).budgets[0].claims).toHaveLength(count);
  });

  test("come from the same recording as a version's other sizes", () => {
    const between = listing({}, { version: "2026.4.21" });
    expect(between.builtinTokens).toBe(listing({}, { version: EARLY }).builtinTokens);
    expect(between.budgets[0].limit).toBe(18_000);
    expect(listing({}, { version: "2026.8.1" }).builtinTokens).toBe(listing({}).builtinTokens);
  });

  test("an empty allowlist leaves no section", () => {
    expect(listing({}, { settings: { agents: { defaults: { skills: [] } } } }).sources).toEqual([]);
  });
});

describe("discovery", () => {
  test("the strongest root has the name, even when its skill is off", () => {
    const files = {
      "skills/a/SKILL.md": skill("a", "Manual.", "disable-model-invocation: yes\n"),
      ".agents/skills/other/SKILL.md": skill("a"),
      "~/.openclaw/skills/b/SKILL.md": skill("b"),
      "extra/weather/SKILL.md": skill("weather"),
      ".claude/skills/c/SKILL.md": skill("c"),
    };
    const { names, reasons } = listing(files, { user: true, settings: { skills: { load: { extraDirs: ["extra"] } } } });
    expect(names).toEqual(["b"]);
    expect(reasons).toEqual({
      "skills/a/SKILL.md": "its frontmatter sets disable-model-invocation",
      ".agents/skills/other/SKILL.md": "skills/a/SKILL.md has the same name and takes precedence",
      "extra/weather/SKILL.md": "a built-in skill has the same name and takes precedence",
      ".claude/skills/c/SKILL.md": "OpenClaw does not look in .claude/skills",
    });
  });

  test("folders nest six deep, and one in early releases", () => {
    const folders = { a: "a", inner: "a/inner", dot: ".dot", six: "1/2/3/4/5/6", seven: "1/2/3/4/5/x/7" };
    const files = Object.fromEntries(
      Object.entries(folders).map(([name, at]) => [`skills/${at}/SKILL.md`, skill(name)]),
    );
    expect(listing(files).names).toEqual(["a", "six"]);
    expect(Object.values(listing(files).reasons)).toEqual([
      "the name of the folder skills/.dot starts with a dot",
      "it is more than 6 folders deep in skills",
      "skills/a/SKILL.md ends the search above it",
    ]);
    expect(listing(files, { version: EARLY }).names).toEqual(["a"]);
  });

  test("a link may leave the state folder, and the workspace only when allowed", () => {
    const files = {
      "~/lib/a/SKILL.md": skill("a"),
      "~/lib/b/SKILL.md": skill("b"),
      "skills/a": { link: absolute("~/lib/a") },
      "skills/loop": { link: "." },
      "~/.openclaw/skills/b": { link: absolute("~/lib/b") },
    };
    const { own, reasons } = listing(files, { user: true });
    expect(own.map(({ text }) => text)).toEqual([expect.stringContaining("<location>~/lib/b/SKILL.md<")]);
    expect(reasons["skills/a/SKILL.md"]).toBe("the link skills/a leads out of skills");
    const settings = { skills: { load: { allowSymlinkTargets: ["~/lib"] } } };
    expect(listing(files, { user: true, settings }).names).toEqual(["a", "b"]);
    expect(listing(files, { user: true, version: EARLY }).names).toEqual([]);
  });

  test("a repository seen alone is listed in the usual place", () => {
    expect(listing(skills("skills", 1)).own[0].text).toContain(">~/.openclaw/workspace/skills/s001/SKILL.md<");
  });

  test.each([
    ["a colon in the description", skill("a", "Use when: asked"), true, false],
    ["a description that starts with a star", skill("a", "*Bold* words"), true, false],
    ["a number as description", skill("a", "42"), true, false],
    ["a BOM", `\uFEFF${skill("a")}`, true, false],
    ["CRLF", skill("a").replaceAll("\n", "\r\n"), true, true],
    ["a colon elsewhere", skill("a", "Fine.", "hint: a: b\n"), false, false],
    ["a blank first line", `\n${skill("a")}`, false, false],
    ["no description", skill("a", ""), false, false],
    ["nothing in it", "---\n---\n", false, false],
  ])("frontmatter with %s", (_, text, now, early) => {
    const isListed = (version) => listing({ "skills/a/SKILL.md": text }, { version }).names.includes("a");
    expect(["2026.9.6", "2026.4.1", EARLY].map(isListed)).toEqual([now, now, early]);
  });

  test.each([
    ["no frontmatter", "Words.\n", 1, "very first line"],
    ["bad YAML", skill("a", "Fine.", "hint: a: b\n"), 4, "needs quotes"],
    ["no description", skill("a", ""), 3, "Add a description"],
  ])("a skill with %s has a line and a way out", (_, text, line, help) => {
    const faultIn = (version) => listing({ "skills/a/SKILL.md": text }, { version }).passedOver[0];
    expect(faultIn("2026.9.6")).toMatchObject({ line, remedy: { text: expect.stringContaining(help) } });
    expect(["2026.9.6", "2026.5.1"].map((version) => faultIn(version).maxSeverity)).toEqual([undefined, "warning"]);
  });

  test("only a skill that was meant to be listed has a remedy", () => {
    const files = {
      "lib/linked/SKILL.md": skill("linked"),
      "skills/linked": { link: absolute("lib/linked") },
      "skills/1/2/3/4/5/6/deep/SKILL.md": skill("deep"),
      "skills/a/SKILL.md": skill("a"),
      "skills/a/example/SKILL.md": skill("example"),
      "skills/.old/SKILL.md": skill("old"),
      ".agents/skills/a/SKILL.md": skill("a"),
      ".agents/skills/other/SKILL.md": skill("a", "Something else."),
      "~/.openclaw/skills/a/SKILL.md": skill("a", "Overridden."),
    };
    const wanted = listing(files, { user: true }).passedOver.flatMap(({ path, remedy }) => (remedy ? path : []));
    expect(wanted).toEqual(
      ["skills/1/2/3/4/5/6/deep", "skills/linked", ".agents/skills/other"].map((at) => absolute(`${at}/SKILL.md`)),
    );
  });

  test("gates on the machine are judged only when it is in view", () => {
    const files = {
      "skills/always/SKILL.md": gated("always", { always: true, requires: { bins: ["nope"] } }),
      "skills/bin/SKILL.md": gated("bin", { requires: { bins: ["nope"] } }),
      "skills/env/SKILL.md": gated("env", { requires: { env: ["ONE", "TWO"] } }),
      "skills/os/SKILL.md": gated("os", { always: true, os: ["plan9"] }),
      "skills/set/SKILL.md": gated("set", { requires: { config: ["channels.slack"] } }),
      "~/.openclaw/.env": "TWO=2\n",
    };
    const settings = { skills: { entries: { env: { env: { ONE: "1" } } } } };
    expect(listing(files, { user: true, settings }).names).toEqual(["always", "env"]);
    expect(listing(files, { settings }).names).toEqual(["always", "bin", "env", "os"]);
    expect(listing(files).assumed).toContain("that skills have what they require");
  });
});

describe("limits", () => {
  const files = skills("skills", 10, "x".repeat(300));
  const shown = ({ own }) => own.map(({ listing }) => (listing.listed ? listing.descriptionChars : "dropped"));
  const full = 370 + 10 * (65 + 4 + 42 + 32 + 300);
  const bare = 363 + 101 + 10 * (65 + 4 + 42);

  test.each([
    [full, Array(10).fill(300)],
    [full - 1, Array(10).fill(217)],
    [bare + 17 + 10 * (32 + 50), Array(10).fill(47)],
    [bare, Array(10).fill(0)],
    [bare - 1, [...Array(9).fill(0), "dropped"]],
  ])("%i characters", (limit, expected) => {
    expect(shown(listing(files, { settings: withLimits({ maxSkillsPromptChars: limit }) }))).toEqual(expected);
  });

  test("early releases drop all descriptions at once", () => {
    const settings = withLimits({ maxSkillsPromptChars: 4000 });
    expect(shown(listing(files, { settings, version: EARLY }))).toEqual(Array(10).fill(0));
  });

  test.each([
    ["maxSkillsPromptChars", 2000],
    ["maxSkillsInPrompt", 7],
    ["maxSkillsLoadedPerSource", 7],
    ["maxCandidatesPerRoot", 7],
    ["maxSkillFileBytes", 100],
  ])("%s wants the lowest limit that cuts nothing", (key, limit) => {
    const lossAt = (value) => listing(files, { settings: withLimits({ [key]: value }) }).own.at(-1).loss;
    const { wanted, raisedBy } = lossAt(limit).budget;
    expect(raisedBy.target).toEqual({ path: absolute("openclaw.json"), key: ["skills", "limits", key] });
    expect(lossAt(wanted)).toBeUndefined();
    expect(lossAt(wanted - 1)).toBeDefined();
  });

  test("an agent's own limit is the one to raise", () => {
    const settings = { agents: { entries: { main: { skillsLimits: { maxSkillsPromptChars: 900 } } } } };
    expect(listing(files, { settings }).budgets[0].raisedBy.name).toBe(
      "agents.entries.main.skillsLimits.maxSkillsPromptChars",
    );
  });

  test("a small window shortens descriptions to no less than 64, and has no setting", () => {
    const result = listing(files, { settings: withLimits({}), window: 4000 });
    expect(shown(result)).toEqual(Array(10).fill(61));
    expect(result.own[0].loss.budget).toMatchObject({ limit: 800, wanted: full - 2 });
    expect(result.own[0].loss.budget.raisedBy).toBeUndefined();
  });

  test("a listing never exceeds its limit", () => {
    const text = (maxLength) =>
      fc.string({ unit: fc.constantFrom(..."ab <&'\n字😀"), minLength: 1, maxLength, size: "max" });
    const entries = fc.array(fc.record({ name: text(20), description: text(400), location: text(60) }));
    const property = fc.property(entries, fc.nat(3), fc.nat(5000), (all, leftOut, limit) => {
      const total = all.length + leftOut;
      expect(lengthOf(all, total, fitListing(all, total, limit))).toBeLessThanOrEqual(limit);
      expect(earlyLengthOf(all, fitEarlyListing(all, limit))).toBeLessThanOrEqual(limit);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
