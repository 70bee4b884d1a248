import { posix } from "node:path";
import fc from "fast-check";
import Slugger from "github-slugger";
import { expect, test } from "vitest";
import { parseMarkdown } from "../../src/parse/remark.ts";
import { lint, report } from "../support/memory.ts";
import { optimized } from "../support/optimize.ts";

const TITLES = ["Usage", "Module index", "Rules", "Build & Test", "历史", "API `v2`", "Examples", "Notes (old)"];
const FILES = ["AGENTS.md", "pkg/AGENTS.md", "pkg/deep/AGENTS.md", "my lib/AGENTS.md"];

const LINES = {
  prose: (id) => [`Line ${id} explains how one part of the system fits with the next.`],
  order: (id) => [`- Never skip step ${id} of the release, whatever the hurry.`],
  table: (id) => [
    "",
    `| Name ${id} | Use |`,
    `|-${"-".repeat(id % 7)}|--|`,
    `| thing ${id} | one job that it does well |`,
    "",
  ],
  code: (id) => ["", "```md", `## not a heading ${id} [x](nowhere.md)`, "```", ""],
  file: (id, up) => [`Line ${id} links to [a file](${up}src/a.ts).`],
  anchor: (id) => [`Line ${id} links to [a heading](#${["usage", "usage-1", "rules", "历史"][id % 4]}).`],
  root: (id, up) => [`Line ${id} links to [the root](${up}AGENTS.md#${["usage", "examples", "api-v2"][id % 3]}).`],
};

const section = fc.record({
  title: fc.constantFrom(...TITLES),
  level: fc.constantFrom(2, 2, 3, 4),
  kinds: fc.array(fc.constantFrom(...Object.keys(LINES)), { minLength: 1, maxLength: 14, size: "max" }),
});

const repository = fc
  .record({
    texts: fc.array(fc.array(section, { minLength: 2, maxLength: 9, size: "max" }), { minLength: 1, maxLength: 4 }),
    limit: fc.integer({ min: 1500, max: 6000 }),
    lineEnd: fc.constantFrom("\n", "\r\n"),
    hasClaude: fc.boolean(),
    to: fc.constantFrom("docs", "skills"),
  })
  .map(({ texts, limit, lineEnd, hasClaude, to }) => {
    let id = 0;
    const files = texts.map((sections, index) => {
      const up = "../".repeat(FILES[index].split("/").length - 1);
      const body = sections.flatMap(({ title, level, kinds }) => [
        `${"#".repeat(level)} ${title}`,
        "",
        ...kinds.flatMap((kind) => LINES[kind](++id, up)),
        "",
      ]);
      return [FILES[index], [`# File ${index}`, "", `About file ${index}.`, "", ...body].join(lineEnd)];
    });
    const others = {
      ".codex/config.toml": `project_doc_max_bytes = ${limit}\n`,
      "src/a.ts": "",
      "README.md": `Line ${++id} is about [usage](AGENTS.md#usage).\nLine ${++id} is about [more](AGENTS.md#usage-1).\n`,
      ...(hasClaude && { "CLAUDE.md": "@AGENTS.md\n" }),
    };
    return { files: { ...Object.fromEntries(files), ...others }, to };
  });

function* nodesOf(node) {
  yield node;
  for (const child of node.children ?? []) yield* nodesOf(child);
}

const textOf = (heading) => [...nodesOf(heading)].map(({ value = "" }) => value).join("");

/** By the number of each line with a link: the first line number under the heading that it leads to, or its file. A full parser decides. */
function linkTargets(files) {
  const parsed = new Map(Object.keys(files).map((path) => [path, [...nodesOf(parseMarkdown(files[path]))]]));
  const follow = (from: string, url: string) => {
    const [file, anchor] = decodeURI(url).split("#");
    const path = file ? posix.join(posix.dirname(from), file) : from;
    if (!parsed.has(path) || (!anchor && !path.endsWith(".md"))) return parsed.has(path) && path;
    const slugger = new Slugger();
    const heading = parsed
      .get(path)
      .find((node) => node.type === "heading" && (!anchor || slugger.slug(textOf(node)) === anchor));
    const pointer = heading?.children.find(({ type }) => type === "link");
    if (!heading || pointer) return Boolean(heading) && follow(path, pointer.url);
    return /(?:Line|step|Name|heading) (\d+)/.exec(files[path].slice(heading.position.end.offset))?.[1];
  };
  const links = Object.entries(files).flatMap(([path, text]) =>
    [...text.matchAll(/^Line (\d+) .*\]\((.*)\)/gm)].map(([, id, url]) => [id, follow(path, url)]),
  );
  return Object.fromEntries(links.filter(([, target]) => target));
}

/** With the targets of links left out, since those are adjusted. */
function linesOf(files) {
  const lines = Object.values(files).flatMap((text) => text.replace(/\]\(.*\)/g, "]()").split(/\r?\n/));
  const counts = new Map();
  for (const line of lines.filter(Boolean)) counts.set(line, (counts.get(line) ?? 0) + 1);
  return counts;
}

test("on random repositories, a plan keeps every line and link, is as good as its word, and is final", () => {
  let planned = 0;
  const property = fc.property(repository, ({ files, to }) => {
    const plan = optimized(files, { to });
    planned += Number(plan.moves.length > 0);

    const [before, after] = [linesOf(files), linesOf(plan.files)];
    for (const [line, count] of before) expect(after.get(line), line).toBe(count);
    expect(linkTargets(plan.files)).toMatchObject(linkTargets(files));

    const fresh = lint(plan.files);
    expect(plan.after.prompts).toEqual(fresh.prompts);
    const lost = report(plan.files, { all: true }).prompts.flatMap(({ sources }) =>
      sources.flatMap(({ path, lostLines = [] }) =>
        lostLines.flatMap(([first, last]) =>
          Array.from({ length: last - first + 1 }, (_, index) => `${path}:${first + index}`),
        ),
      ),
    );
    expect(plan.after.lostLines).toBe(new Set(lost).size);
    expect(plan.left.length).toBe(fresh.findings.filter(({ rule }) => /^(truncated|skipped)-file$/.test(rule)).length);
    expect(fresh.findings.filter(({ rule }) => rule === "dead-link")).toEqual([]);

    expect(optimized(plan.files, { to }).moves).toEqual([]);
  });
  fc.assert(property, { seed: 11, numRuns: Number(process.env.PROPERTY_RUNS ?? 50) });
  expect(planned).toBeGreaterThan(20);
});
