import { cached, oncePer, sum, unique } from "../../base/collections.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { basename, child, dirname, isWithin } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { PassedOver, Source } from "../../prompt/prompt.ts";
import { countTokens } from "../../tokens/count.ts";
import type { AgentContext } from "../shared/agent.ts";
import type { Loaded } from "../shared/loaded.ts";
import { merged } from "../shared/loaded.ts";
import { findSkillFiles } from "../shared/skill-files.ts";
import { builtinSource, listedSource } from "../shared/sources.ts";
import type { GeminiConfig } from "./config.ts";
import { BUILTIN_SKILLS, SIZES } from "./data.ts";
import type { Extension } from "./extensions.ts";
import { userHome } from "./home.ts";
import { type Card, readSkill } from "./skill-frontmatter.ts";
import { UNTRUSTED } from "./trust.ts";

/** How far down we look for skills that Gemini CLI misses. */
const SEARCH_DEPTH = 4;

const isEntered = (name: string): boolean => !name.startsWith(".") && name !== "node_modules";
const rootsIn = (folder: string): string[] => [child(folder, ".gemini/skills"), child(folder, ".agents/skills")];

export function skillPathsIn(tree: FileTree, root: string): string[] {
  return findSkillFiles(tree, root, { maxDepth: 1, entersSkills: true, enters: isEntered });
}

function tooDeep(tree: FileTree, root: string): PassedOver[] {
  const paths = findSkillFiles(tree, root, { maxDepth: SEARCH_DEPTH, entersSkills: false, enters: isEntered });
  const found = new Set(skillPathsIn(tree, root).map((path) => tree.realPath(path)));
  return paths
    .filter((path) => !found.has(tree.realPath(path)))
    .map((path) => ({
      path,
      reason: "wrong-place",
      because: `skills are looked for only one folder below ${tree.show(root)}`,
      remedy: { text: `Move ${tree.show(dirname(path))} directly under ${tree.show(root)}, or link it there.` },
      isMeantForThisAgent: !root.endsWith("/.agents/skills"),
    }));
}

/** Overriding one's own or an extension's skill from a project is what the order is for, so only a project's twin is a fault. */
function shadowed(tree: FileTree, loser: TextFile, winner: TextFile): PassedOver {
  const isLoss = isWithin(loser.path, tree.root) && loser.text !== winner.text;
  return {
    path: loser.path,
    reason: "shadowed",
    because: `${tree.show(winner.path)} has the same name`,
    by: winner.path,
    ...(isLoss ? { remedy: { text: "Rename one of the two skills, or remove this one." } } : { isNormal: true }),
  };
}

const entryOf = oncePer((file: TextFile): Source => {
  const { name, description, line } = readSkill(file) as Card;
  const wrapperTokens = SIZES.skillEntry + countTokens(file.path);
  return listedSource(file, {
    name,
    text: `${name} ${description}`,
    wrapperTokens,
    descriptionChars: description.length,
    line,
  });
});

function listFrom(
  tree: FileTree,
  roots: readonly string[],
  disabled: readonly string[],
  pack: readonly string[],
): Loaded {
  const winners = new Map<string, TextFile>();
  const passedOver = roots.flatMap((root) => tooDeep(tree, root));
  const paths = [
    ...roots.flatMap((root) => skillPathsIn(tree, root)),
    ...pack.map((folder) => child(folder, "SKILL.md")),
  ];
  const files = paths.flatMap((path) => tree.read(path) ?? []);
  for (const file of files.reverse()) {
    const card = readSkill(file);
    if (!("name" in card)) continue;
    const winner = winners.get(card.name);
    if (disabled.includes(card.name.toLowerCase())) {
      passedOver.push({ path: file.path, reason: "disabled", because: "skills.disabled names it", isNormal: true });
    } else if (winner) passedOver.push(shadowed(tree, file, winner));
    else winners.set(card.name, file);
  }
  const builtins = Object.entries(BUILTIN_SKILLS).filter(([name]) => !winners.has(name) && !disabled.includes(name));
  const found = merged([{ passedOver }, ...files.map(readSkill)]);
  if (builtins.length + winners.size === 0) return found;
  const frame = builtinSource("built-in skills", SIZES.skillsFrame + sum(builtins, ([, tokens]) => tokens));
  return { ...found, sources: [frame, ...[...winners.values()].reverse().map(entryOf)] };
}

/** Names the extension that brings a skill, and charges for the path that the skill has once it is installed. */
function asInstalled(context: AgentContext, extensions: readonly Extension[], source: Source): Source {
  const { path } = source;
  if (!path) return source;
  const at = (installPath: string): number => source.tokens - countTokens(path) + countTokens(installPath);
  if (context.installed?.skills) {
    const name = context.tree.show(path) === "SKILL.md" ? source.name : basename(dirname(path));
    return { ...source, tokens: at(`${userHome(context)}/.gemini/skills/${name}/SKILL.md`) };
  }
  const extension = extensions.find(({ folder }) => isWithin(path, child(folder, "skills")));
  if (!extension) return source;
  return {
    ...source,
    plugin: extension.plugin,
    tokens: at(extension.installPath + path.slice(extension.folder.length)),
  };
}

const listings = oncePer((_: FileTree) => new Map<string, Loaded>());

export function listSkills(context: AgentContext, config: GeminiConfig, extensions: Extension[]): Loaded {
  const { tree } = context;
  const unlisted = (roots: string[], because: string): PassedOver[] =>
    roots
      .flatMap((root) => skillPathsIn(tree, root))
      .map((path) => ({ path, reason: "disabled", because, isNormal: true }));
  const project = rootsIn(config.cwd);
  const own = [...extensions.map(({ folder }) => child(folder, "skills")), ...rootsIn(userHome(context))];
  const roots = unique([...own, ...(config.isTrusted ? project : [])]).filter((root) => tree.isFolder(root));
  if (config.get("skills", "enabled")?.boolean === false) {
    return { passedOver: unlisted(roots, "skills.enabled is false") };
  }
  const disabled = config.gather("skills", "disabled").map((name) => name.toLowerCase());
  const pack = context.installed?.skills ?? [];
  const key = JSON.stringify([roots, disabled, pack]);
  const found = cached(listings(tree), key, () => listFrom(tree, roots, disabled, pack));
  const listed = { ...found, sources: found.sources?.map((source) => asInstalled(context, extensions, source)) };
  return config.isTrusted ? listed : merged([listed, { passedOver: unlisted(project, UNTRUSTED) }]);
}
