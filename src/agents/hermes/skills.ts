import { child, dirname, resolveWritten } from "../../files/paths.ts";
import type { Skills, Start } from "../declared/declaration.ts";
import { looseSkill } from "../declared/skills.ts";
import { configOf } from "./config.ts";
import { DESCRIPTION_CAP, SKILL_FOLDERS, SKIPPED_FOLDERS, SUPPORT_FOLDERS } from "./data.ts";

/** A list under `skills` in the config, which may be written as one string. */
function configured({ context }: Start, key: string): string[] {
  const node = configOf(context).node?.get("skills", key);
  return node?.string ? [node.string] : (node?.strings ?? []);
}

function externalFolders(start: Start): string[] {
  const { home } = start.context.tree;
  return configured(start, "external_dirs").map((path) => resolveWritten(path, child(home, ".hermes"), home));
}

export const SKILLS: Skills = {
  roots: (start) => [
    { in: "git-root", paths: SKILL_FOLDERS },
    { in: "home", paths: [".hermes/skills", ...externalFolders(start)] },
  ],
  maxDepth: Number.POSITIVE_INFINITY,
  entersSkills: true,
  enters: (name, path, { context }) =>
    !SKIPPED_FOLDERS.test(name) &&
    !(SUPPORT_FOLDERS.includes(name) && context.tree.isFile(child(dirname(path), "SKILL.md"))),
  // It lists a skill with broken frontmatter or no description all the same.
  read: (file, start) => {
    const skill = looseSkill(file);
    if (!configured(start, "disabled").includes(skill.name)) return skill;
    return { path: file.path, reason: "disabled", because: "skills.disabled names it", isNormal: true };
  },
  entryTokens: 6,
  descriptionCap: { limit: DESCRIPTION_CAP, unit: "chars", reserve: 3, marker: "..." },
};
