import { compareText } from "../../base/collections.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { basename, child, dirname, isWithin, relative } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Plugin } from "../../prompt/plugin.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import { parseConfig } from "./config.ts";
import { RESERVED_FOLDER } from "./data.ts";
import { markdownFiles } from "./folders.ts";
import { parseClaudeFrontmatter } from "./instructions/index.ts";
import { isOn } from "./instructions/startup.ts";
import { MANIFEST } from "./plugins/plugin.ts";
import type { Setup } from "./setup.ts";
import { scalarText } from "./skill-text.ts";

export interface Skill {
  kind: "skill" | "command";
  /** From its folder or file, whatever the frontmatter says. */
  name: string;
  file: TextFile;
  fields: ConfigNode | undefined;
  /** The folder that holds its `.claude`. */
  project: string;
  /** The plugin or pack that brings it. */
  plugin?: Plugin;
  /** Its name starts with its plugin's. Such a skill heeds neither `paths` nor `skillOverrides`. */
  isPrefixed?: boolean;
}

const byName = (a: Skill, b: Skill): number => compareText(a.name.toLowerCase(), b.name.toLowerCase());

function readSkill(tree: FileTree, path: string, skill: Omit<Skill, "file" | "fields">): Skill | [] {
  const file = tree.read(path);
  return file ? { file, fields: parseClaudeFrontmatter(file).fields, ...skill } : [];
}

/** The skills in one `.claude` folder. */
export function skillsIn(tree: FileTree, folder: string): Skill[] {
  const root = child(folder, "skills");
  return tree
    .list(root)
    .filter(({ name }) => name !== RESERVED_FOLDER)
    .flatMap(({ name }) =>
      readSkill(tree, `${root}/${name}/SKILL.md`, { kind: "skill", name, project: dirname(folder) }),
    )
    .sort(byName);
}

/** A folder with a SKILL.md is one command, and its other files are none. */
function commandsIn(tree: FileTree, folder: string): Skill[] {
  const root = child(folder, "commands");
  return markdownFiles(tree, root)
    .filter((path) => basename(path) === "SKILL.md" || !tree.isFile(child(dirname(path), "SKILL.md")))
    .flatMap((path) => {
      const name = relative(root, path)
        .replace(/(?:\/SKILL)?\.md$/, "")
        .replaceAll("/", ":");
      return readSkill(tree, path, { kind: "command", name, project: dirname(folder) });
    });
}

function shadowed(tree: FileTree, loser: Skill, winner: Skill): PassedOver {
  // A package's own version of a skill is meant to win, and a copy loses nothing.
  const isMeant = winner.project !== loser.project && isWithin(winner.file.path, tree.root);
  // People pick from a pack, so two of its skills need not be installed together.
  const isMissed = !isMeant && !loser.plugin && winner.file.text !== loser.file.text;
  return {
    path: loser.file.path,
    reason: "shadowed",
    by: winner.file.path,
    because: `the ${winner.kind} ${tree.show(winner.file.path)} has the same name`,
    ...(isMissed
      ? { remedy: { text: "Rename one of the two, or remove the one that you do not use." } }
      : { isNormal: true }),
  };
}

export function overrideOf(config: Setup["config"], skill: Pick<Skill, "name" | "isPrefixed">): string | undefined {
  return skill.isPrefixed ? undefined : config.get("skillOverrides", skill.name)?.string;
}

/** The key that switches off a plugin among the skills, and with it the skill at the top of its folder. */
function switchedOffBy({ context, config }: Setup, file: TextFile | undefined): string | undefined {
  const manifest = file && config.get("enabledPlugins") && context.tree.read(child(dirname(file.path), MANIFEST));
  const id = manifest && `${parseConfig(manifest).node?.get("name")?.string}@skills-dir`;
  return id && config.get("enabledPlugins", id)?.boolean === false ? id : undefined;
}

/** Why the model is not told of a skill, as the end of a sentence. */
export function whyHidden(setup: Setup, skill: Pick<Skill, "name" | "fields"> & Partial<Skill>): string | undefined {
  const { fields, file, isPrefixed } = skill;
  const id = isPrefixed ? undefined : switchedOffBy(setup, file);
  if (id) return `enabledPlugins switches off ${id}`;
  const override = overrideOf(setup.config, skill);
  if (override === "off" || override === "user-invocable-only") return `skillOverrides sets it to "${override}"`;
  const isManual = isOn(scalarText(fields?.get("disable-model-invocation")));
  return isManual ? "it sets disable-model-invocation" : undefined;
}

/** The skills and commands of these `.claude` folders in listing order. Of two with one name, the first stays. */
export function findSkills(
  tree: FileTree,
  folders: readonly string[],
  packed: readonly Skill[] = [],
): { skills: Skill[]; passedOver: PassedOver[] } {
  const named = new Map<string, Skill>();
  const realPaths = new Set<string | undefined>();
  const passedOver: PassedOver[] = [];
  for (const skill of [
    ...packed.toSorted(byName),
    ...folders.flatMap((folder) => skillsIn(tree, folder)),
    ...folders.flatMap((folder) => commandsIn(tree, folder)).sort(byName),
  ]) {
    const realPath = tree.realPath(skill.file.path);
    if (realPaths.has(realPath)) continue;
    realPaths.add(realPath);
    const winner = named.get(skill.name);
    if (winner) passedOver.push(shadowed(tree, skill, winner));
    else named.set(skill.name, skill);
  }
  return { skills: [...named.values()], passedOver };
}
