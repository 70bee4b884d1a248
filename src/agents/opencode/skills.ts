import { cached, compareText, groupBy, oncePer, unique } from "../../base/collections.ts";
import { count } from "../../base/words.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { ancestors, child, dirname, resolveWritten } from "../../files/paths.ts";
import type { PassedOver, Source } from "../../prompt/prompt.ts";
import type { Loaded } from "../shared/loaded.ts";
import { merged } from "../shared/loaded.ts";
import { findSkillFiles } from "../shared/skill-files.ts";
import { builtinSource } from "../shared/sources.ts";
import type { ActiveAgent } from "./active-agent.ts";
import type { Config } from "./config.ts";
import { BUILTIN_SKILL, SIZES } from "./data.ts";
import { isDisabled } from "./environment.ts";
import { textOf } from "./placeholders.ts";
import { readSkill, type Skill } from "./skill-file.ts";

const scansOf = oncePer((_: FileTree) => new Map<string, string[]>());
const listingsOf = oncePer((_: ActiveAgent) => new Map<string, Loaded>());

/** Dot folders are entered only under the other agents' roots. */
function scan(tree: FileTree, root: string): string[] {
  const entersDots = /\/\.(?:claude|agents)\/skills$/.test(root);
  const enters = (name: string): boolean => entersDots || !name.startsWith(".");
  return cached(scansOf(tree), root, () =>
    findSkillFiles(tree, root, { maxDepth: Infinity, entersSkills: true, enters }),
  );
}

function rootsOf({ context, folders, root }: Config, cwd: string, path: readonly string[]): string[] {
  const { tree } = context;
  const others = [
    ...(isDisabled(context, "EXTERNAL_SKILLS", "CLAUDE_CODE", "CLAUDE_CODE_SKILLS") ? [] : [".claude/skills"]),
    ...(isDisabled(context, "EXTERNAL_SKILLS") ? [] : [".agents/skills"]),
  ];
  const written = (root.get("skills", "paths")?.items ?? []).flatMap((item) => textOf(context, item) || []);
  return unique([
    ...[tree.home, ...path].flatMap((folder) => others.map((name) => child(folder, name))),
    ...folders.flatMap((folder) => [child(folder, "skill"), child(folder, "skills")]),
    ...written.map((folder) => resolveWritten(folder, cwd, tree.home)),
  ]);
}

/** Files load at once and the last to finish wins, so we can only say which is likely to. */
function namesake(tree: FileTree, loser: Skill, winner: Skill, isFromRoot: boolean): PassedOver {
  const because = `${tree.show(winner.file.path)} has the same name, and either may win from one start to the next`;
  const remedy = loser.file.text === winner.file.text ? undefined : { text: "Rename or remove one of the two." };
  return {
    path: loser.file.path,
    reason: "shadowed",
    because,
    by: winner.file.path,
    ...(remedy ? { remedy } : { isNormal: true }),
    maxSeverity: isFromRoot ? undefined : "info",
  };
}

function list({ config, permissions }: ActiveAgent, roots: string[]): Loaded {
  const { tree } = config.context;
  const paths = new Set(roots.flatMap((root) => scan(tree, root)));
  const read = [...paths].flatMap((path) => tree.read(path) ?? []).map(readSkill);
  const atRoot = new Set(rootsOf(config, tree.root, [tree.root]).flatMap((root) => scan(tree, root)));
  // A SKILL.md inside another skill is often a template or an example.
  const isInner = (path: string): boolean =>
    ancestors(dirname(dirname(path))).some((folder) => paths.has(child(folder, "SKILL.md")));
  const { passedOver: invalid, unchecked } = merged(read.flatMap((entry) => ("source" in entry ? [] : entry)));
  const passedOver = invalid.map((entry) =>
    isInner(entry.path) || !permissions.offers("skill")
      ? { ...entry, remedy: undefined, isNormal: true as const }
      : entry,
  );
  const groups = groupBy(
    read.filter((entry) => "source" in entry),
    ({ name }) => name,
  );
  const sources: Source[] = [];
  for (const [name, group] of [...groups].sort(([a], [b]) => compareText(a, b))) {
    const winner = group.at(-1) ?? group[0];
    if (permissions.offers("skill") && permissions.allows("skill", name)) {
      const isFromRoot = group.every(({ file }) => atRoot.has(file.path));
      sources.push(winner.source);
      passedOver.push(...group.slice(0, -1).map((loser) => namesake(tree, loser, winner, isFromRoot)));
    } else {
      for (const { file } of group)
        passedOver.push({ path: file.path, reason: "disabled", because: "a permission denies it", isNormal: true });
    }
  }
  if (!permissions.offers("skill")) return { sources, passedOver, unchecked };
  const hasBuiltin = !groups.has(BUILTIN_SKILL) && permissions.allows("skill", BUILTIN_SKILL);
  const frame = builtinSource("skills preamble", SIZES.skillsFrame + (hasBuiltin ? SIZES.builtinSkill : 0));
  return { sources: [frame, ...sources], passedOver, unchecked };
}

/** Neither the number of skills nor a description is capped. */
export function listSkills(active: ActiveAgent, cwd: string, path: readonly string[]): Loaded {
  const { config } = active;
  const { tree } = config.context;
  const roots = rootsOf(config, cwd, path).filter((root) => tree.isFolder(root));
  return cached(listingsOf(active), roots.join("\0"), () => {
    const urls = config.root.get("skills", "urls")?.items.length;
    const closed = config.root
      .get("skills", "paths")
      ?.strings?.some((folder) => !tree.mayLookAt(resolveWritten(folder, cwd, tree.home)));
    const notCounted = [
      ...(urls ? [`skills from ${count(urls, "URL")}`] : []),
      ...(closed ? ["skills outside the repository"] : []),
    ];
    return { ...list(active, roots), notCounted };
  });
}
