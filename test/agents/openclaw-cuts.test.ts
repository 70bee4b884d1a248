import fc from "fast-check";
import { expect, test } from "vitest";
import { cutText } from "../../src/agents/openclaw/cut.ts";
import { releaseOf } from "../../src/agents/openclaw/data.ts";
import { report } from "../support/memory.ts";

const RUNS = { seed: 20_260_906, numRuns: 150 };
const NAMES = ["AGENTS.md", "SOUL.md", "IDENTITY.md", "USER.md", "MEMORY.md"];
const version = fc.constantFrom("2026.3.28", "2026.4.21", "2026.5.28", "2026.9.6");
const piece = fc.constantFrom(
  "- a rule\n",
  "Never do that.\r\n",
  "plain words ",
  "\n\n",
  "😀",
  "禁止",
  "```\n",
  "# Title\n",
);
const text = fc.array(piece, { maxLength: 250, size: "max" }).map((pieces) => `${pieces.join("")}.`);
const limit = fc.integer({ min: 1, max: 2500 });

test.each([
  ["SOUL.md", 20_000, 14_920, 4973],
  ["USER.md", 4000, 2922, 974],
  ["IDENTITY.md", 5000, 3666, 1222],
])("%s one over %i keeps %i and %i", (name, cap, head, tail) => {
  const cut = cutText(releaseOf("2026.9.6"), name, "x".repeat(cap + 1), cap, 60_000);
  expect(cut?.kept.map(([start, end]) => end - start)).toEqual([head, tail]);
});

test("no cut sends more than its limit, or half a character", () => {
  const property = fc.property(
    version,
    fc.constantFrom(...NAMES),
    text,
    limit,
    limit,
    (at, name, content, cap, left) => {
      const release = releaseOf(at);
      const cut = cutText(release, name, content, cap, left);
      const parts = cut
        ? [...cut.kept.map((span) => content.slice(...span)), ...cut.digest.map((line) => line.text)]
        : [content];
      expect(parts.join("").length).toBeLessThanOrEqual(Math.min(cap, left, cut?.length ?? cap));
      expect(cut?.length ?? 0).toBeLessThanOrEqual(release.fitsMarker ? Math.min(cap, left) : left);
      expect(parts.filter((part) => /\p{Surrogate}/u.test(part))).toEqual([]);
    },
  );
  fc.assert(property, { ...RUNS, numRuns: 1000 });
});

test("the files stay within the total, and with the limits that they want none is cut", () => {
  const texts = fc.array(text, { minLength: NAMES.length, maxLength: NAMES.length });
  const property = fc.property(version, texts, limit, limit, (at, contents, fileCap, total) => {
    const files = Object.fromEntries(NAMES.map((name, index) => [name, contents[index] ?? ""]));
    const promptWith = (bootstrapMaxChars: number, bootstrapTotalMaxChars: number) => {
      const config = { agents: { defaults: { bootstrapMaxChars, bootstrapTotalMaxChars, skills: [] } } };
      return report({ ...files, "openclaw.json": config }, { agents: [`openclaw@${at}`] }).prompts[0];
    };
    const prompt = promptWith(fileCap, total);
    const sentLines = prompt?.sources.flatMap(({ path = "", sentLines: ranges = [] }) =>
      ranges.flatMap(([first, last]) => files[path]?.split("\n").slice(first - 1, last) ?? []),
    );
    expect(sentLines?.map((line) => line.trim()).join("").length).toBeLessThanOrEqual(total);

    const widest = Math.max(...(prompt?.budgets.flatMap(({ path, wanted }) => (path ? [wanted] : [])) ?? []));
    const wanted = promptWith(widest, total)?.budgets[0]?.wanted ?? 0;
    expect(promptWith(widest, wanted)?.sources.filter(({ status }) => status !== "full")).toEqual([]);
  });
  fc.assert(property, { ...RUNS, numRuns: 60 });
});
