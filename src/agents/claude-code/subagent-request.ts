import { dirname } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { Source } from "../../prompt/prompt.ts";
import { countTokens } from "../../tokens/count.ts";
import type { Loaded } from "../shared/loaded.ts";
import { fileSource } from "../shared/sources.ts";
import { configDir } from "./config.ts";
import { SIZES } from "./data.ts";
import { leadingBlock, parseClaudeFrontmatter } from "./instructions/frontmatter.ts";
import { oncePerPaths, type Setup, setupFor } from "./setup.ts";
import { scalarText } from "./skill-text.ts";
import { skillsIn, whyHidden } from "./skills.ts";
import { listSubagents } from "./subagents.ts";

/** The setup of each listed subagent that has a file. Takes the project's `.claude` folders. */
export const subagentSetups = oncePerPaths((session, folders): Setup[] =>
  (listSubagents(session, folders).sources ?? []).flatMap(({ kind, name, file, plugin }) =>
    kind === "subagent" && name && file
      ? setupFor(session, { name, file, fields: parseClaudeFrontmatter(file).fields, plugin })
      : [],
  ),
);

function preloaded(file: TextFile): Source {
  const kept = [[leadingBlock(file)?.bodyStart ?? 0, file.text.length] as const];
  const wrapperTokens = SIZES.preloadedSkill + countTokens(dirname(file.path));
  return fileSource(file, { kind: "other", name: "preloaded skill", kept, wrapperTokens });
}

/** A subagent is sent the session's instruction files again, unless it asks not to be, and then the skills that it names. */
export function passedOn(setup: Setup, folders: readonly string[], instructions: Loaded): Loaded {
  const { context, mainAgent } = setup;
  const fields = context.mode === "subagent" ? mainAgent?.fields : undefined;
  if (!fields) return instructions;
  const kept: Loaded = scalarText(fields.get("omitClaudeMd")) === "true" ? {} : instructions;
  const names = fields.get("skills")?.strings ?? fields.get("skills")?.string?.split(/[\s,]+/) ?? [];
  const skills = names.length
    ? [configDir(context), ...folders].flatMap((folder) => skillsIn(context.tree, folder))
    : [];
  const found = names.map((name) => skills.find((skill) => skill.name === name));
  const bodies = found.flatMap((skill) => (skill && !whyHidden(setup, skill) ? preloaded(skill.file) : []));
  const notCounted = [
    ...(found.includes(undefined) ? ["preloaded skills from outside .claude/skills"] : []),
    ...(fields.get("memory") ? ["a subagent's own memory"] : []),
  ];
  return {
    ...kept,
    sources: [...(kept.sources ?? []), ...bodies],
    notCounted: [...(kept.notCounted ?? []), ...notCounted],
  };
}
