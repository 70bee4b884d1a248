import { describe, expect, test } from "vitest";
import { AGENTS } from "../src/agents/index.ts";
import { absolute, sessionOf } from "./support/memory.ts";
import { SAMPLES } from "./support/samples.ts";

/** The ways in which people get a file slightly wrong. Each gives its new path and text. */
const SLIPS: Record<string, (path: string, text: string) => [string, string]> = {
  "no frontmatter": (path, text) => [path, text.replace(/^---\n.*?---\n/s, "")],
  "a blank line before the frontmatter": (path, text) => [path, text.replace(/^---/, "\n---")],
  "frontmatter left open": (path, text) => [path, text.replace(/\n---\n/, "\n")],
  "broken YAML": (path, text) => [path, text.replace(/^---\n/, "---\nnote: [a\n")],
  "no description": (path, text) => [path, text.replace(/^description.*\n/m, "")],
  "no name": (path, text) => [path, text.replace(/^name.*\n/m, "")],
  "a name in small letters": (path, text) => [path.replace("SKILL.md", "skill.md"), text],
  "no folder of its own": (path, text) => [path.replace("/SKILL.md", ".md"), text],
  "a folder too deep": (path, text) => [path.replace("/SKILL.md", "/a/b/c/d/e/f/g/SKILL.md"), text],
  "another ending": (path, text) => [path.replace(/(?<=(?:rules|instructions)\/\w+)\..*/, ".txt"), text],
};

/** The files of a run that are not sent, have no finding, and are not called normal. */
function unexplained(session, paths: string[]) {
  const { prompts, findings } = session.analyze();
  const passed = prompts.flatMap(({ passedOver }) => passedOver);
  const sent = prompts.flatMap(({ sources }) => sources.filter(({ status }) => status !== "skipped"));
  const explained = new Set([...sent, ...passed.filter(({ isNormal }) => isNormal)].map(({ path }) => path));
  for (const { path } of findings) explained.add(absolute(path));
  return paths.filter((path) => !explained.has(path));
}

test("every agent has samples", () => {
  expect(Object.keys(SAMPLES).sort()).toEqual(AGENTS.map(({ id }) => id).sort());
});

describe.each(Object.entries(SAMPLES))("a file in a place that is meant for %s", (agent, files) => {
  test("is sent, has a finding, or has a reason why it is normal that it is not", () => {
    const silent = Object.entries(files).flatMap(([original, text]) =>
      Object.entries(SLIPS).flatMap(([slip, make]) => {
        // Its own last line keeps it from arriving as the copy of another sample.
        const own = `${text}${original.endsWith(".toml") ? "#" : ""} Only this file says this.\n`;
        const [path, changed] = make(original, own);
        if (path === original && changed === own) return [];
        const { [original]: _, ...rest } = files;
        const session = sessionOf({ ...rest, [path]: changed }, { agents: [agent] });
        return unexplained(session, [absolute(path)]).map(() => `${path}, with ${slip}`);
      }),
    );
    expect(silent).toEqual([]);
  });
});
