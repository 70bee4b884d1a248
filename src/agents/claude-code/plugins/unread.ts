import type { FileTree } from "../../../files/file-tree.ts";
import { basename, child, dirname, isWithin } from "../../../files/paths.ts";
import type { PassedOver } from "../../../prompt/prompt.ts";
import { findSkillFiles, isSetAside } from "../../shared/skill-files.ts";
import { parseConfig } from "../config.ts";
import { markdownFiles } from "../folders.ts";
import { parseClaudeFrontmatter } from "../instructions/index.ts";
import { markdownOf } from "./files.ts";
import { type ClaudePlugin, declared, MARKETPLACE, PARTS, pathIn, replacedBy } from "./plugin.ts";
import { commandsOf, skillsOf } from "./skills.ts";

const MAX_DEPTH = 4;

/** Without a remedy, it is normal. */
function misplaced(path: string, because: string, text?: string): PassedOver {
  return { path, reason: "wrong-place", because, ...(text ? { remedy: { text } } : { isNormal: true }) };
}

function isDescribed(tree: FileTree, path: string): boolean {
  const file = tree.read(path);
  return Boolean(file && parseClaudeFrontmatter(file).fields?.get("description"));
}

function isAlsoForOthers(tree: FileTree, root: string): boolean {
  return tree.list(root).some(({ name }) => /^\.(?!claude)\w+-plugin$|^(?:gemini-extension|plugin)\.json$/.test(name));
}

/** Parts under the names that other agents give them. */
function misnamedParts(tree: FileTree, plugin: ClaudePlugin): PassedOver[] {
  const { root } = plugin;
  if (isAlsoForOthers(tree, root)) return [];
  const described = (path: string): string[] => markdownFiles(tree, path).filter((each) => isDescribed(tree, each));
  const holding = (key: string) => (path: string) => {
    const file = tree.read(path);
    return file && parseConfig(file).node?.get(key) ? [path] : [];
  };
  const names = [
    ["hooks", "hooks.json", holding("hooks")],
    ["mcpServers", "mcp.json", holding("mcpServers")],
    ["skills", "skill", (path: string) => findSkillFiles(tree, path, { maxDepth: 1, entersSkills: false })],
    ["commands", "command", described],
    ["agents", "agent", described],
  ] as const;
  return names.flatMap(([part, wrong, filesAt]) => {
    const { place } = PARTS[part];
    if (tree.exists(child(root, place)) || declared(plugin, part).length) return [];
    const text = `Move ${wrong} to ${place}, in the plugin's folder.`;
    return filesAt(child(root, wrong)).map((path) => misplaced(path, `a plugin's place for it is ${place}`, text));
  });
}

/** At the top of a repository, these are for those who work on it. A marketplace marks the top of one that was copied in. */
function instructionFiles(tree: FileTree, { root }: ClaudePlugin): PassedOver[] {
  if (tree.show(root) === "." || tree.isFile(child(root, MARKETPLACE))) return [];
  const text = "Move what the plugin's users need to a skill, under skills/NAME/SKILL.md.";
  // Other agents' plugins can have rules and an AGENTS.md.
  const isShared = isAlsoForOthers(tree, root);
  const [own, common] = [child(root, "CLAUDE.md"), child(root, "AGENTS.md")];
  return [
    ...[own, common, ...markdownFiles(tree, child(root, "rules"))]
      .filter((path) => tree.isFile(path))
      .map((path) =>
        misplaced(path, "a plugin cannot bring instruction files", path === own || !isShared ? text : undefined),
      ),
    ...findSkillFiles(tree, child(root, ".claude/skills"), { maxDepth: 1, entersSkills: false }).map((path) =>
      misplaced(path, "a plugin's .claude folder is not read", `Move its folder to ${tree.show(root)}/skills.`),
    ),
  ];
}

function besideManifest(tree: FileTree, { root }: ClaudePlugin): PassedOver[] {
  return Object.values(PARTS).flatMap(({ place }) => {
    const path = child(root, `.claude-plugin/${place}`);
    const files = place === "skills" ? findSkillFiles(tree, path, { maxDepth: 1, entersSkills: false }) : undefined;
    const text = `Move ${place} out of .claude-plugin, to the plugin's own folder.`;
    return (files ?? (tree.isFile(path) ? [path] : markdownFiles(tree, path))).map((file) =>
      misplaced(file, "only the manifest is read in .claude-plugin", text),
    );
  });
}

function straySkills(tree: FileTree, plugin: ClaudePlugin): PassedOver[] {
  if (replacedBy(plugin, "skills")) return [];
  const folder = child(plugin.root, "skills");
  // An author who names some of the nested skills has left the others out on purpose.
  const picks = declared(plugin, "skills").some(({ string }) => pathIn(plugin, string)?.startsWith(`${folder}/`));
  const because = "a plugin's skill must be a file named SKILL.md, exactly one folder below skills";
  return tree
    .list(folder)
    .filter(({ name }) => !isSetAside(name))
    .flatMap(({ name }) => {
      const path = child(folder, name);
      if (!tree.isFolder(path)) return name.endsWith(".md") && isDescribed(tree, path) ? path : [];
      const own = tree.list(path).filter((entry) => entry.name.toLowerCase() === "skill.md");
      if (own.length) return own.map((entry) => child(path, entry.name));
      return findSkillFiles(tree, path, { maxDepth: MAX_DEPTH, entersSkills: false });
    })
    .map((path) => {
      if (tree.isFile(child(folder, "SKILL.md")))
        return misplaced(path, "skills/SKILL.md makes that whole folder one skill", "Give that skill a folder too.");
      const name = dirname(path) === folder ? basename(path, ".md") : basename(dirname(path));
      return misplaced(path, because, picks ? undefined : `Move it to ${tree.show(folder)}/${name}/SKILL.md.`);
    });
}

function replacedFiles(tree: FileTree, plugin: ClaudePlugin): PassedOver[] {
  return (["commands", "agents", "outputStyles"] as const)
    .filter((part) => replacedBy(plugin, part))
    .flatMap((part) => {
      const { place } = PARTS[part];
      const because = `the manifest's key ${part} replaces the folder ${place}`;
      return markdownFiles(tree, child(plugin.root, place))
        .filter((path) => isDescribed(tree, path))
        .map((path) => misplaced(path, because, `Add it to ${part} in the manifest, or remove that key.`));
    });
}

/** The files that look like parts of a plugin, and lie where none is looked for. */
export function unreadFiles(tree: FileTree, plugin: ClaudePlugin): PassedOver[] {
  const strays = [instructionFiles, besideManifest, misnamedParts, straySkills, replacedFiles].flatMap((find) =>
    find(tree, plugin),
  );
  const parts = [
    ...skillsOf(tree, plugin),
    ...commandsOf(tree, plugin),
    ...markdownOf(tree, plugin, "agents"),
    ...markdownOf(tree, plugin, "outputStyles"),
  ];
  const configs = (["hooks", "mcpServers"] as const).flatMap((part) => declared(plugin, part));
  const read = new Set([
    ...parts.map(({ file }) => tree.realPath(file.path)),
    ...configs.map(({ string }) => tree.realPath(pathIn(plugin, string) ?? plugin.root)),
  ]);
  // A plugin that is one skill may keep whatever that skill refers to.
  const isSkill = read.has(tree.realPath(child(plugin.root, "SKILL.md")) ?? "");
  const isKept = (path: string): boolean => isSkill && isWithin(path, child(plugin.root, "rules"));
  return strays.filter(({ path }) => !read.has(tree.realPath(path)) && !isKept(path));
}
