import { cached, compareText, groupBy, oncePer } from "../../base/collections.ts";
import type { Unchecked } from "../../base/limits.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { ancestors, basename, child, dirname, relative, resolveWritten } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { uncheckedBy } from "../../parse/bounds.ts";
import { parseYaml } from "../../parse/yaml.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import { ignoredSetting, setKeyAt } from "../shared/ignored-settings.ts";
import type { Loaded } from "../shared/loaded.ts";
import { merged } from "../shared/loaded.ts";
import { findSkillFiles } from "../shared/skill-files.ts";
import type { CodexConfig } from "./config.ts";
import { CODEX, MIGRATED_COMMANDS, PLUGIN_MANIFESTS, SKILL_LIMITS } from "./data.ts";
import { commandsAsSkills } from "./plugin-commands.ts";
import { parsePluginJson } from "./plugin-manifest.ts";
import type { ActivePlugin } from "./plugins.ts";
import { pluginRoot, SCOPES, type SkillRoot } from "./skill-roots.ts";
import { parseSkill, type SkillText } from "./skill-text.ts";

export interface Skill extends SkillText {
  file: TextFile;
  /** Of SKILL.md. Codex knows a skill by it, however many links lead there. */
  realPath: string;
  root: SkillRoot;
  /** From the root to SKILL.md. */
  location: string;
}

type Found = Loaded & { skills: Skill[] };

/** A skill anywhere below a plugin's manifest is listed as PLUGIN:NAME. */
function prefixOf(tree: FileTree, skillFolder: string, unchecked: Unchecked[]): string {
  for (const folder of ancestors(skillFolder)) {
    const [manifest] = PLUGIN_MANIFESTS.flatMap((name) => tree.read(child(folder, name)) ?? []);
    if (!manifest) continue;
    const { node, fault } = parsePluginJson(manifest);
    unchecked.push(...uncheckedBy(fault));
    if (node) return `${node.get("name")?.string?.trim() || basename(folder)}:`;
  }
  return "";
}

/** Why a skill's own policy keeps it out of the listing, if it does. */
function hiddenByPolicy(tree: FileTree, skillFolder: string, unchecked: Unchecked[]): string | undefined {
  const file = tree.read(child(skillFolder, "agents/openai.yaml"));
  const parsed = file && parseYaml(file);
  unchecked.push(...uncheckedBy(parsed?.fault));
  const policy = parsed?.node?.get("policy");
  if (policy?.get("allow_implicit_invocation")?.boolean === false) {
    return "its agents/openai.yaml forbids implicit invocation";
  }
  const products = policy?.get("products")?.strings ?? [];
  const isForOthers = products.length > 0 && products.every((product) => /^(?:chatgpt|atlas)$/i.test(product));
  return isForOthers ? "its agents/openai.yaml keeps it for other products" : undefined;
}

function scanRoot(tree: FileTree, root: SkillRoot): Found {
  const skills: Skill[] = [];
  const passedOver: PassedOver[] = [];
  const unchecked: Unchecked[] = [];
  const scan = {
    maxDepth: root.depth ?? SKILL_LIMITS.depth,
    entersSkills: true,
    enters: (name: string) => !name.startsWith("."),
  };
  for (const path of findSkillFiles(tree, root.path, scan)) {
    const file = tree.read(path);
    if (!file) continue;
    const realPath = tree.realPath(path) ?? path;
    const folder = dirname(realPath);
    const parsed = parseSkill(file);
    const hidden = hiddenByPolicy(tree, folder, unchecked);
    if (tree.isLink(path)) {
      const remedy = { text: "Link the skill's folder instead of the file." };
      passedOver.push({
        path,
        reason: "wrong-place",
        because: "it is a symbolic link",
        remedy,
        isMeantForThisAgent: true,
      });
    } else if ("because" in parsed) {
      const { fault, ...why } = parsed;
      passedOver.push({ path, reason: "invalid", ...why });
      unchecked.push(...uncheckedBy(fault));
    } else if (hidden) {
      passedOver.push({ path, reason: "disabled", because: hidden, isNormal: true });
    } else {
      const prefix = root.plugin ? `${root.plugin.name}:` : root.copiedAs ? "" : prefixOf(tree, folder, unchecked);
      const name = prefix + (parsed.name || basename(folder));
      const location = root.copiedAs ? child(root.copiedAs, "SKILL.md") : relative(root.path, path);
      skills.push({ file, realPath, root, location, ...parsed, name });
    }
  }
  return { skills, passedOver, unchecked };
}

/** The last `[[skills.config]]` entry that names a skill decides. Those in a project's config do nothing. */
export function isDisabled({ tree }: AgentContext, config: CodexConfig, name: string, realPath: string): boolean {
  const entry = config.user?.get("skills", "config")?.items.findLast((item) => {
    const written = item.get("path")?.string;
    if (written === undefined) return item.get("name")?.string?.trim() === name;
    const path = resolveWritten(written, dirname(item.file.path), tree.home);
    return (tree.realPath(path) ?? path) === realPath;
  });
  return entry?.get("enabled")?.boolean === false;
}

/** An author's commands, as the skills that their users get. */
function commandSkills(tree: FileTree, active: ActivePlugin): Skill[] {
  const root = pluginRoot(active, child(active.plugin.root, MIGRATED_COMMANDS.folder));
  return commandsAsSkills(tree, active).map((skill) => ({
    ...skill,
    name: `${active.plugin.name}:${skill.name}`,
    realPath: skill.file.path,
    root,
    location: child(skill.name, "SKILL.md"),
  }));
}

/** The plugins that list a single skill share their marketplace's folder as a root. */
function withSharedRoots(skills: Skill[]): Skill[] {
  const byPlugin = groupBy(skills, ({ root }) => root.plugin?.root);
  return skills.map((skill) => {
    const { marketplace, plugin, realPath } = skill.root;
    if (!marketplace || byPlugin.get(plugin?.root)?.length !== 1) return skill;
    const location = relative(marketplace, child(realPath, skill.location));
    return { ...skill, root: { ...skill.root, realPath: marketplace }, location };
  });
}

/** Entries of `[[skills.config]]` that name a plugin's skill without the plugin. */
function bareNames(config: CodexConfig, skills: readonly Skill[]): Problem[] {
  return (config.user?.get("skills", "config")?.items ?? []).flatMap((item) => {
    const written = item.get("name");
    if (!written?.string || skills.some(({ name }) => name === written.string)) return [];
    const meant = skills.find(({ name }) => name.endsWith(`:${written.string}`))?.name;
    if (!meant) return [];
    const remedy = { text: `Write it as "${meant}".`, edits: [setKeyAt(written, meant)] };
    return ignoredSetting(CODEX, written, "A plugin's skill is named together with its plugin.", remedy);
  });
}

const scansOf = oncePer((_: AgentContext) => new Map<string, Found>());

/** The user's skills in listing order: by scope, name and path. The first root to reach a skill has it. */
export function findSkills(
  context: AgentContext,
  config: CodexConfig,
  roots: readonly SkillRoot[],
  plugins: readonly ActivePlugin[],
): Found {
  const scans = roots
    .filter(({ scope }) => scope !== "bundled")
    .map((root) => cached(scansOf(context), root.path, () => scanRoot(context.tree, root)));
  const passedOver: PassedOver[] = [];
  const byRealPath = new Map<string, Skill>();
  const commands = context.installed ? plugins.flatMap((active) => commandSkills(context.tree, active)) : [];
  const all = [...scans.flatMap((scan) => scan.skills), ...commands];
  for (const skill of all) {
    if (isDisabled(context, config, skill.name, skill.realPath)) {
      passedOver.push({
        path: skill.file.path,
        reason: "disabled",
        because: "[[skills.config]] turns it off",
        isNormal: true,
      });
    } else if (!byRealPath.has(skill.realPath)) {
      byRealPath.set(skill.realPath, skill);
    }
  }
  const rank = ({ root }: Skill): number => SCOPES.indexOf(root.scope);
  // Paths compare folder by folder, so "a/" comes before "a-b/".
  const pathKey = ({ realPath }: Skill): string => realPath.replaceAll("/", "\0");
  const skills = [...byRealPath.values()].sort(
    (a, b) => rank(a) - rank(b) || compareText(a.name, b.name) || compareText(pathKey(a), pathKey(b)),
  );
  return { ...merged([...scans, { passedOver, problems: bareNames(config, all) }]), skills: withSharedRoots(skills) };
}
