import { sum } from "../../base/collections.ts";
import { basename, dirname, isWithin } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { listedSource } from "../shared/sources.ts";
import { BUILTIN_SUBAGENTS, SIZES } from "./data.ts";
import { markdownFiles, projectThenUser } from "./folders.ts";
import { subagentProblems, subagentRefusal } from "./frontmatter-checks.ts";
import { parseClaudeFrontmatter, uncheckedFrontmatter } from "./instructions/index.ts";
import { note } from "./layout.ts";
import { pluginSubagents } from "./plugins/subagents.ts";
import { oncePerPaths, type Setup } from "./setup.ts";
import { commentProblems, startsLate } from "./skill-text.ts";
import { toolsPhrase, whyLeftOut } from "./subagent-tools.ts";

/** Why a file gives no subagent. Notes and READMEs that are kept beside subagents get no remedy. */
function dropped(file: TextFile, root: string): PassedOver {
  const { fields, fault, source = "" } = parseClaudeFrontmatter(file);
  const invalid = (because: string, text: string | undefined, line = 1): PassedOver => ({
    path: file.path,
    reason: "invalid",
    because,
    line,
    ...(text === undefined ? { isNormal: true } : { remedy: { text } }),
  });
  if (startsLate(file)) return invalid("a blank line comes before its frontmatter", "Make --- the first line.");
  if (!/^(?:name|description):/m.test(source)) {
    const looksLikeOne = dirname(file.path) === root && /^(?!readme|index)[a-z]/.test(basename(file.path));
    const remedy = looksLikeOne ? "Start it with frontmatter that has both, or move it out of this folder." : undefined;
    return { ...invalid("it has no name and description in frontmatter", remedy), maxSeverity: "warning" };
  }
  if (fault) {
    const remedy = `Correct it: ${fault.message}. Text of several lines goes under "description: |", indented.`;
    return invalid("its frontmatter is not valid YAML", remedy, fault.at.line);
  }
  const key = fields?.get("name")?.string ? "description" : "name";
  return invalid(`its frontmatter has no ${key}`, `Give it a ${key}, as text.`, fields?.get(key)?.place.line);
}

function builtinTokens({ model, isInteractive, allows }: Setup, own: ReadonlyMap<string, unknown>): number {
  const builtins = Object.entries({
    ...BUILTIN_SUBAGENTS[model.length],
    ...(isInteractive && BUILTIN_SUBAGENTS.interactive),
  });
  return (
    SIZES.subagentsFrame + sum(builtins, ([name, tokens]) => (own.has(name) || !allows(`Agent(${name})`) ? 0 : tokens))
  );
}

/** Takes the project's `.claude` folders, nearest first. Their subagents beat the user's. */
export const listSubagents = oncePerPaths((setup, folders): Loaded => {
  const { tree } = setup.context;
  if (!setup.allows("Agent")) return {};
  const named = new Map<string, string>();
  const load = (file: TextFile, root: string): Loaded => {
    const { path } = file;
    const { fields } = parseClaudeFrontmatter(file);
    const name = fields?.get("name")?.string;
    const description = fields?.get("description")?.string?.replaceAll("\\n", "\n");
    if (!fields || !name || !description)
      return { passedOver: [dropped(file, root)], unchecked: uncheckedFrontmatter(file) };
    const refusal = subagentRefusal(file);
    if (refusal) return { passedOver: [refusal] };
    const by = named.get(name);
    if (by) {
      // A nearer folder's subagent is meant to win, and a copy loses nothing.
      const isMissed = isWithin(by, root) && tree.read(by)?.text !== file.text;
      const advice = isMissed ? { remedy: { text: "Rename one of the two." } } : { isNormal: true as const };
      return {
        passedOver: [{ path, reason: "shadowed", by, because: `${tree.show(by)} has the same name`, ...advice }],
      };
    }
    named.set(name, path);
    if (!setup.allows(`Agent(${name})`))
      return { passedOver: [{ path, reason: "disabled", because: whyLeftOut(setup), isNormal: true }] };
    const text = `- ${name}: ${description} (Tools: ${toolsPhrase(fields)})\n`;
    const line = fields.get("description")?.place.line;
    const source = listedSource(file, { kind: "subagent", name, text, descriptionChars: description.length, line });
    return { sources: [source], problems: [...commentProblems(file), ...subagentProblems(file)] };
  };
  const own = projectThenUser(setup, folders, "agents").flatMap((root) =>
    markdownFiles(tree, root)
      .flatMap((path) => tree.read(path) ?? [])
      .map((file) => load(file, root)),
  );
  return merged([
    { sources: note(setup, "built-in subagents", builtinTokens(setup, named)) },
    ...own,
    pluginSubagents(setup),
  ]);
});
