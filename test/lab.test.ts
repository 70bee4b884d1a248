import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { textOf } from "../scripts/lab/case.ts";
import { DRIVERS } from "../scripts/lab/inside/drivers/index.ts";
import { observe } from "../scripts/lab/observe.ts";
import { Dice } from "../scripts/lab/random/dice.ts";
import { markdownOfSize } from "../scripts/lab/random/files.ts";
import { GENERATORS, PLUGIN_GENERATORS, randomSetup } from "../scripts/lab/random/index.ts";
import { sandbox } from "../scripts/lab/sandbox.ts";
import { casesFor, readCases, storeCase } from "../scripts/lab/store.ts";

describe("observing a request", () => {
  const files = { "repo/AGENTS.md": { lines: 4 }, "repo/SKILL.md": { skill: "zq-one" } };
  const [first, second, third, fourth] = textOf("repo/AGENTS.md", { lines: 4 }).split("\n");
  const seenIn = (...texts) => observe({ files }, { input: texts.map((text) => ({ content: [{ text }] })) }, () => 0);

  test("finds the runs of whole lines, and copies of the first", () => {
    const seen = seenIn(first, first, second, third.slice(0, -1), fourth);
    expect(JSON.stringify(seen.files["repo/AGENTS.md"])).toBe('{"sent":[[1,2],[4,4]],"copies":2}');
  });

  test("does not take a line that a notice quotes as sent", () => {
    expect(seenIn(first, `cut at ("${second}")`).files["repo/AGENTS.md"].sent).toEqual([[1, 1]]);
  });

  test("measures how much of a description arrived", () => {
    const description = textOf("repo/SKILL.md", files["repo/SKILL.md"]).match(/description: (.{30})/)[1];
    expect(seenIn(`zq-one: ${description}…`).skills["repo/SKILL.md"]).toEqual({ named: true, description: 30 });
  });
});

describe("random repositories", () => {
  test.each(Object.keys(GENERATORS))("of %s depend on the seed alone", (agent) => {
    const filesOf = (seed) => randomSetup(agent, "1.0.0", seed).files;
    expect(filesOf(1)).toEqual(filesOf(1));
    expect(filesOf(1)).not.toEqual(filesOf(2));
  });

  test("with plugins depend on the seed alone, and need a generator", () => {
    for (const agent of Object.keys(PLUGIN_GENERATORS)) {
      const filesOf = (seed) => randomSetup(agent, "1.0.0", seed, true).files;
      expect(filesOf(1)).toEqual(filesOf(1));
      expect(filesOf(1)).not.toEqual(filesOf(2));
    }
    expect(() => randomSetup("claw-code", "1.0.0", 1, true)).toThrow("--random --plugins works for");
  });

  test.each([200, 4001, 32_768])("can have a file of exactly %i bytes", (size) => {
    const parts = markdownOfSize(new Dice("size"), "AGENTS.md", size, Buffer.byteLength);
    expect(Buffer.byteLength(textOf("AGENTS.md", parts))).toBe(size);
  });
});

describe("stored cases", () => {
  test("a new release runs the newest cases, and a recorded one its own", () => {
    const cases = ["2026.9.6", "2026.10.1", "2026.3.28"].map((version) => ({ setup: { version } }));
    expect(casesFor("2027.1.1", cases)).toEqual([cases[1]]);
    expect(casesFor("2026.3.28", cases)).toEqual([cases[2]]);
  });

  test("storing an unchanged case leaves its file as it was", () => {
    const folder = mkdtempSync(join(tmpdir(), "lab-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const [{ file, setup }] = readCases("codex", ["no-on-demand"]);
    storeCase(join(folder, "copy.json"), setup);
    expect(readFileSync(join(folder, "copy.json"), "utf8")).toBe(readFileSync(file, "utf8"));
  });
});

test("the sandbox has no network or environment, and can write only to its run", () => {
  const args = sandbox("/run", "/node24");
  expect(args).toEqual(expect.arrayContaining(["--unshare-all", "--clearenv"]));
  expect(args).not.toContain("--share-net");
  expect(args.filter((_, index) => /^--(dev-)?bind/.test(args[index - 1]))).toEqual(["/run/case", "/run/out"]);
});

test("each recorded agent has a driver and a weekly run", () => {
  const recorded = readdirSync("fixtures/recorded").sort();
  expect(Object.keys(DRIVERS).sort()).toEqual(recorded);
  expect(parse(readFileSync(".github/workflows/agents.yml", "utf8")).jobs.record.strategy.matrix.agent).toEqual(
    recorded,
  );
});
