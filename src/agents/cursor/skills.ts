import { unique } from "../../base/collections.ts";
import { basename, child, dirname } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { frontmatterOf, parseFrontmatter } from "../../parse/frontmatter.ts";
import type { Trigger } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import { givenUpOn } from "../shared/editor-skills.ts";
import { readAll } from "../shared/file-lists.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { looseFields, uncheckedFields } from "../shared/loose-fields.ts";
import { findSkillFiles } from "../shared/skill-files.ts";
import { fileSource } from "../shared/sources.ts";
import { arrival, patternTrigger } from "../shared/triggers.ts";
import { CODEX_SKILLS, RULES_FOLDER, SKILL_DEPTH, SKILL_FOLDERS, UNSEARCHED_FOR_SKILLS } from "./data.ts";
import { cappedEntry } from "./entry.ts";
import { foldersHolding, type Home, nestedHomes } from "./folders.ts";

const nameOf = (path: string): string => basename(dirname(path));

/** Unlike a rule's, a skill's frontmatter is YAML. */
function loadSkill(context: AgentContext, file: TextFile, nested?: Trigger): Loaded {
  const { path } = file;
  const invalid = (because: string, text: string, line?: number): Loaded => {
    // In another agent's own folder, a skill may be right for that agent.
    const verdict = /\/\.(?:cursor|agents)\//.test(path) ? { remedy: { text } } : { isNormal: true as const };
    return { passedOver: [{ path, reason: "invalid", because, line, ...verdict }] };
  };
  const { node, fault } = parseFrontmatter(file, frontmatterOf(file)?.source ?? "");
  if (fault?.isOurLimit) return givenUpOn(path, fault);
  if (fault) return invalid(`its frontmatter is not valid YAML (${fault.message})`, "Correct the YAML.", fault.at.line);
  if (node.get("alwaysApply")?.boolean) return { sources: [fileSource(file, arrival(context, nested))] };
  if (node.get("disable-model-invocation")?.boolean) {
    const because = "disable-model-invocation leaves it for you to call";
    return { passedOver: [{ path, reason: "disabled", because, isNormal: true }] };
  }
  const description = node.get("description");
  if (!description?.string) {
    return invalid("it has no description", "Add a description to the frontmatter at the top of the file.");
  }
  const scope = looseFields(file).get("paths") ?? looseFields(file).get("globs");
  const trigger = nested ?? (scope && patternTrigger(context.tree, scope));
  const options = { name: nameOf(path), line: description.place.line, ...arrival(context, trigger) };
  return { sources: [cappedEntry(file, description.string, options)], unchecked: uncheckedFields(file, scope) };
}

export function listSkills(context: AgentContext): Loaded {
  const { tree } = context;
  const homes: Home[] = [
    ...unique([tree.root, tree.home]).map((folder) => ({ folder })),
    ...nestedHomes(context, foldersHolding(tree, SKILL_FOLDERS)),
  ];
  const enters = (name: string): boolean => !name.startsWith(".") && !UNSEARCHED_FOR_SKILLS.includes(name);
  const firsts = new Map<string, string>();
  const parts = homes.flatMap(({ folder, trigger }) => {
    const paths = [...SKILL_FOLDERS, RULES_FOLDER].flatMap((name) =>
      findSkillFiles(tree, child(folder, name), { maxDepth: SKILL_DEPTH, entersSkills: true, enters }),
    );
    return readAll(tree, paths).map((file): Loaded => {
      const { path } = file;
      if (path.includes("/.codex/") && CODEX_SKILLS.includes(nameOf(path))) {
        return { passedOver: [{ path, reason: "disabled", because: "it comes with Codex", isNormal: true }] };
      }
      const key = `${nameOf(path)}\0${trigger?.when}`;
      const by = firsts.get(key);
      if (by) {
        const because = "we take only the first skill of this name to be listed";
        const assumed = tree.realPath(by) === tree.realPath(path) ? [] : ["that skills of one name are listed once"];
        return { passedOver: [{ path, reason: "shadowed", by, because, isNormal: true }], assumed };
      }
      const loaded = loadSkill(context, file, trigger);
      if (loaded.sources) firsts.set(key, path);
      return loaded;
    });
  });
  return merged(parts);
}
