import { oncePer, sum } from "../../base/collections.ts";
import { LIMITS as OUR_LIMITS } from "../../base/limits.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { basename, child, dirname } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import type { FoundSkills, Skill, Skills, Start } from "../declared/declaration.ts";
import { foldersOf, shared } from "../declared/start.ts";
import { readAll } from "../shared/file-lists.ts";
import { compareNames } from "../shared/name-order.ts";
import { builtinSource } from "../shared/sources.ts";
import { configOf, listingLimit } from "./config.ts";
import { BUILTIN_SKILLS, DOT_FOLDERS, LIMITS, SHARES, SIZES, SKILL_FIELDS } from "./data.ts";
import { type Fault, fieldsOf, frontmatterFault, textAt } from "./frontmatter.ts";

/** Droid compares names in this form. */
const keyOf = (name: string): string => (name.toLowerCase().match(/[a-z0-9]+/g) ?? []).join("-");

/** At any depth, but never in the folder itself or inside another skill. */
export function skillFiles(tree: FileTree, folder: string, entered = new Set<string>()): string[] {
  const real = tree.realPath(folder);
  if (real === undefined || entered.has(real)) return [];
  entered.add(real);
  return tree
    .list(folder)
    .filter(({ kind }) => kind === "folder" || kind === "link")
    .sort((a, b) => compareNames(a.name, b.name))
    .flatMap(({ name }) => {
      const path = child(folder, `${name}/SKILL.md`);
      return tree.isFile(path) ? path : skillFiles(tree, child(folder, name), entered);
    });
}

function faultOf(file: TextFile): Fault | undefined {
  const fields = fieldsOf(file);
  const missing = ["name", "description"].find((key) => !fields.values.has(key));
  const fault = frontmatterFault(file, SKILL_FIELDS);
  if (fault) return fault;
  if (missing) return { because: `it has no ${missing}`, line: 1, advice: `Add a ${missing} to the frontmatter.` };
  if (!/^[a-z0-9-]*[a-z0-9]-*$/.test(textAt(fields, "name") ?? "")) {
    const advice = "Give it a name of lowercase letters, digits and hyphens only.";
    return { because: "its name is not valid", line: fields.values.get("name")?.line ?? 1, advice };
  }
  const advice = "Write the skill's instructions below the frontmatter.";
  return fields.body.trim() ? undefined : { because: "nothing follows its frontmatter", line: 1, advice };
}

function switchedOff({ path }: TextFile, because: string): PassedOver {
  return { path, reason: "disabled", because, isNormal: true };
}

function whyUnlisted(file: TextFile): PassedOver | undefined {
  const { values } = fieldsOf(file);
  const fault = faultOf(file);
  if (fault) {
    const { because, line, advice } = fault;
    return { path: file.path, reason: "invalid", because, line, remedy: { text: advice } };
  }
  if (values.get("enabled")?.value === false) return switchedOff(file, "its frontmatter has enabled: false");
  const isManual = values.get("disable-model-invocation")?.value;
  return isManual ? switchedOff(file, "disable-model-invocation leaves it for you to call") : undefined;
}

/** A skill that is invalid or switched off still takes its name from later ones. */
export const readSkill = oncePer((file: TextFile): Skill => {
  const fields = fieldsOf(file);
  const unlisted = whyUnlisted(file);
  const written = textAt(fields, "name") ?? "";
  return {
    file,
    // One without a name hides no other.
    name: unlisted ? keyOf(written) || file.path : written,
    // Megabytes of spaces can overflow the matcher's stack, and a file of that size is reported as not checked.
    description: (textAt(fields, "description") ?? "").slice(0, OUR_LIMITS.yamlCharacters).replace(/\s+/g, " ").trim(),
    line: fields.values.get("description")?.line,
    unlisted,
  };
});

function rootsOf(start: Start): string[] {
  const { tree } = start.context;
  return [...foldersOf("cwd-to-git-root", start), tree.home]
    .flatMap((folder) => DOT_FOLDERS.map((name) => child(folder, `${name}/skills`)))
    .filter((root) => tree.isFolder(root));
}

function stray(tree: FileTree, root: string): PassedOver[] {
  const path = child(root, "SKILL.md");
  const remedy = { text: `Move it into a folder of its own under ${basename(dirname(root))}/skills.` };
  return tree.isFile(path) ? [{ path, reason: "wrong-place", because: "a skill needs its own folder", remedy }] : [];
}

function findSkills(start: Start): FoundSkills & { builtinCharacters: number } {
  const { tree } = start.context;
  const roots = rootsOf(start);
  const disabled = configOf(start).disabledSkills.map(keyOf);
  return shared(start, SKILLS, [...roots, ...disabled], () => {
    const files = readAll(tree, [...new Set(roots.flatMap((root) => skillFiles(tree, root)))]);
    const skills = files.map(readSkill).map((skill) => {
      const isOff = disabled.includes(keyOf(skill.name));
      return isOff ? { ...skill, unlisted: switchedOff(skill.file, "disabledSkills names it") } : skill;
    });
    const taken = new Set([...disabled, ...skills.map(({ name }) => keyOf(name))]);
    const builtins = Object.entries(BUILTIN_SKILLS).flatMap(([name, size]) => (taken.has(name) ? [] : [size]));
    return {
      skills,
      sources: [builtinSource("built-in skills", SIZES.skillsHead + sum(builtins, ([, tokens]) => tokens))],
      builtinCharacters: Math.max(0, sum(builtins, ([characters]) => characters + 1) - 1),
      passedOver: roots.flatMap((root) => stray(tree, root)),
      unchecked: files.flatMap((file) => fieldsOf(file).unchecked),
    };
  });
}

export const SKILLS: Skills = {
  find: findSkills,
  descriptionCap: { limit: LIMITS.description, unit: "utf16", reserve: 1, marker: "…" },
  listingCap: (start) => ({
    ...listingLimit(start, SHARES.skills),
    builtin: findSkills(start).builtinCharacters,
    perEntry: 1,
  }),
};
