import { oncePer } from "../../../base/collections.ts";
import type { FileTree } from "../../../files/file-tree.ts";
import { basename } from "../../../files/paths.ts";
import type { TextFile } from "../../../files/text-file.ts";
import type { ConfigNode } from "../../../parse/node.ts";
import type { Message, Problem } from "../../../prompt/problem.ts";
import { type Loaded, merged } from "../../shared/loaded.ts";
import { listedSource } from "../../shared/sources.ts";
import { CLAUDE_CODE } from "../data.ts";
import { parseClaudeFrontmatter, uncheckedFrontmatter } from "../instructions/index.ts";
import type { Setup } from "../setup.ts";
import { commentProblems, scalarText, startsLate } from "../skill-text.ts";
import { toolsPhrase, whyLeftOut } from "../subagent-tools.ts";
import { markdownOf } from "./files.ts";
import { broughtBy, type ClaudePlugin } from "./plugin.ts";

/** The words around the plugin's name, which stand in for a missing description. */
const STAND_IN_TOKENS = 3;

export interface PluginSubagent {
  /** With its prefix. */
  name: string;
  file: TextFile;
  fields: ConfigNode | undefined;
}

export function subagentsOf(tree: FileTree, plugin: ClaudePlugin): PluginSubagent[] {
  return markdownOf(tree, plugin, "agents").map(({ file, folders }) => {
    const { fields } = parseClaudeFrontmatter(file);
    const own = scalarText(fields?.get("name")) || basename(file.path, ".md");
    return { name: [plugin.name, ...folders, own].join(":"), file, fields };
  });
}

function undescribed(file: TextFile): Problem {
  const { fault } = parseClaudeFrontmatter(file);
  const text = fault
    ? `Correct its YAML: ${fault.message}. Text of several lines goes under "description: |", indented.`
    : startsLate(file)
      ? "Make --- the first line."
      : "Give it a description in frontmatter, or move it out of this folder if it is no subagent.";
  const message: Message = (agents) => [
    `This subagent is listed in ${agents} with no description`,
    "The model cannot tell when to use it.",
  ];
  const at = { path: file.path, line: fault?.at.line ?? 1, column: 1 };
  return { kind: "invalid-frontmatter", agent: CLAUDE_CODE, at, message, remedy: { text }, maxSeverity: "warning" };
}

/** Unlike one of the user's own, a plugin's subagent is listed whatever its frontmatter lacks. */
export const pluginSubagents = oncePer((setup: Setup): Loaded => {
  const {
    context: { tree },
    plugins,
    allows,
  } = setup;
  const named = new Map<string, string>();
  const load = (plugin: ClaudePlugin, { name, file, fields }: PluginSubagent): Loaded => {
    const { path } = file;
    const by = named.get(name);
    if (by) {
      const because = `${tree.show(by)} has the same name`;
      return { passedOver: [{ path, reason: "shadowed", by, because, remedy: { text: "Rename one of the two." } }] };
    }
    named.set(name, path);
    if (!allows(`Agent(${name})`))
      return { passedOver: [{ path, reason: "disabled", because: whyLeftOut(setup), isNormal: true }] };
    const written = fields?.get("description") ?? fields?.get("when_to_use");
    const description = scalarText(written);
    const source = listedSource(file, {
      kind: "subagent",
      name,
      text: `- ${name}: ${description || plugin.name} (Tools: ${toolsPhrase(fields)})\n`,
      wrapperTokens: description ? 0 : STAND_IN_TOKENS,
      descriptionChars: description.length,
      line: written?.place.line,
    });
    const problems = description ? commentProblems(file) : [undescribed(file)];
    return { sources: [source], problems, unchecked: uncheckedFrontmatter(file) };
  };
  return merged(
    plugins.loaded.map((plugin) => broughtBy(plugin, ...subagentsOf(tree, plugin).map((each) => load(plugin, each)))),
  );
});
