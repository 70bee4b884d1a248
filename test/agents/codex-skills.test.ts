import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sum } from "../../src/base/collections.ts";
import { PROJECT, started, USER } from "../support/codex.ts";
import { contextOf } from "../support/modelled.ts";
import { skill } from "../support/text.ts";

const DESCRIBED = "features.omit_skill_descriptions = false\nskills.bundled.enabled = false\n";
const fenced = (yaml: string) => `---\n${yaml}\n---\n`;
const withSkill = (content: string | Buffer) => started({ [PROJECT]: DESCRIBED, ".agents/skills/s/SKILL.md": content });

describe("frontmatter", () => {
  test.each([
    [fenced("name: 123\ndescription: 4.50"), "123: 4.50"],
    [fenced("name: ~\ndescription: true"), "s: true"],
    [fenced('description: "null"'), "s: null"],
    [fenced("description: a\nx: 1\nx: 2"), "s: a"],
    [fenced("description: a\nmetadata:"), "s: a"],
    [fenced("description: use: this # note"), "s: use: this"],
    [fenced("description: [a] b"), "s: [a] b"],
    [fenced("description: `a` b"), "s: `a` b"],
    [fenced("description: |\n  a: b: c\nx: y: z"), "s: a: b: c"],
    [fenced('description: "a\nb"'), "s: a b"],
    [fenced("description: a\nx: [\n a,\n b\n]"), "s: a"],
    ["  --- \r\ndescription: a: b\r\n ---", "s: a: b"],
  ])("%j is listed", (content, entry) => {
    expect(withSkill(content).texts("skill")).toEqual([`- ${entry} (file: r0/s/SKILL.md)\n`]);
  });

  test.each([
    [fenced("description: ~"), "no description"],
    [fenced("description: [a, b]\nx: y: z"), "not text"],
    [fenced("description: a\nmetadata:\n  short-description: [x]"), "not text"],
    [fenced("description: a\ndescription: b"), "twice"],
    [fenced("description: a\nmetadata: text"), "metadata"],
    [fenced("description: use this:"), "not valid YAML"],
    [fenced("description: a\n  more: b"), "not valid YAML"],
    [fenced("description: *a b"), "not valid YAML"],
    [`\n${skill("s")}`, "no frontmatter"],
    ["---\ndescription: a\n...\n", "no frontmatter"],
    [`\uFEFF${skill("s")}`, "BOM"],
    [Buffer.from(skill("café"), "latin1"), "UTF-8"],
  ])("%j is dropped", (content, reason) => {
    const prompt = withSkill(content);
    expect(prompt.texts("skill")).toEqual([]);
    expect(prompt.passedOver).toMatchObject([{ reason: "invalid", because: expect.stringContaining(reason) }]);
  });
});

describe("the listing", () => {
  test("orders by scope and numbers roots by layer", () => {
    const files = {
      [USER]: "skills.bundled.enabled = false",
      "~/.agents/skills/a/SKILL.md": skill("a"),
      ".agents/skills/b/SKILL.md": skill("b"),
      "/etc/codex/skills/c/SKILL.md": skill("c"),
      ".codex/skills/d/SKILL.md": skill("d"),
    };
    const paths = started(files, { user: true })
      .texts("skill")
      .join("")
      .match(/r\d\/\w/g);
    expect(paths).toEqual(["r2/c", "r3/b", "r0/d", "r1/a"]);
  });

  test("names a linked skill after its real folder, below its plugin", () => {
    const files = {
      ".agents/skills/link": { link: "../../plugin/real" },
      "plugin/real/SKILL.md": fenced("description: a"),
      "plugin/.claude-plugin/plugin.json": { name: "kit" },
    };
    expect(started(files).texts("skill")).toEqual(["- kit:real: (file: r1/link/SKILL.md)\n"]);
  });

  test("writes paths in full where a table of roots would cost more", () => {
    const folders = Array.from({ length: 16 }, (_, depth) => "p/".repeat(depth));
    const files = Object.fromEntries(folders.map((folder) => [`${folder}.agents/skills/s/SKILL.md`, skill("s")]));
    const prompt = started({ ...files, [PROJECT]: "skills.bundled.enabled = false" }, { cwd: folders.at(-1) });
    expect(prompt.texts("skill")[0]).toBe("- s: (file: /repo/.agents/skills/s/SKILL.md)\n");
  });

  test("is not shared between folders with different layers", () => {
    const files = { ".agents/skills/s/SKILL.md": skill("s", "Job."), "a/.codex/config.toml": DESCRIBED, "b/x": "" };
    const context = contextOf(files);
    const isDescribed = (cwd: string) => started(files, { cwd }, context).texts("skill").join("").includes("Job.");
    expect(["b", "a", "."].map(isDescribed)).toEqual([false, true, false]);
  });

  test("never sends more than its limit", () => {
    const description = fc.string({ unit: fc.constantFrom("a", "b c", "é", "漢", "🚀"), minLength: 1, maxLength: 60 });
    const entries = fc.array(fc.tuple(fc.nat(7), description), { minLength: 1, maxLength: 12 });
    const property = fc.property(entries, fc.integer({ min: 1, max: 300 }), (skills, limit) => {
      const files = Object.fromEntries(
        skills.map(([depth, text], index) => [
          `${"p/".repeat(depth)}.agents/skills/s${index}/SKILL.md`,
          skill("s", text),
        ]),
      );
      const config = `${DESCRIBED}skills.max_context_tokens = ${limit}`;
      const prompt = started({ ...files, [PROJECT]: config }, { cwd: "p/".repeat(7) });
      const table = prompt.budgets.flatMap(({ claims }) => claims).filter(({ path }) => !path);
      expect(prompt.texts("skill")).toHaveLength(skills.length);
      expect(sum(prompt.texts("skill"), prompt.estimate) + sum(table, ({ spent }) => spent)).toBeLessThanOrEqual(limit);
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });
});
