import { oncePer } from "../../../base/collections.ts";
import type { FileTree } from "../../../files/file-tree.ts";
import { basename, child, dirname } from "../../../files/paths.ts";
import type { TextFile } from "../../../files/text-file.ts";
import { ConfigNode, mergeLayers } from "../../../parse/node.ts";
import type { Installable } from "../../../prompt/plugin.ts";
import type { PassedOver } from "../../../prompt/prompt.ts";
import { type Loaded, merged } from "../../shared/loaded.ts";
import { parseClaudeFrontmatter, uncheckedFrontmatter } from "../instructions/index.ts";
import type { Setup } from "../setup.ts";
import { commentProblems, scalarText, startsLate } from "../skill-text.ts";
import { type Skill, whyHidden } from "../skills.ts";
import { ignoringCase, markdownOf, readIn } from "./files.ts";
import { broughtBy, type ClaudePlugin, declared, pathIn, pathsOf, withPrefix } from "./plugin.ts";

type PluginSkill = Skill & { plugin: ClaudePlugin };

const fieldsOf = (file: TextFile): ConfigNode | undefined => parseClaudeFrontmatter(file).fields;
const titleOf = (file: TextFile): string => scalarText(fieldsOf(file)?.get("name"));

function entry(
  plugin: ClaudePlugin,
  kind: Skill["kind"],
  name: string,
  file: TextFile,
  fields = fieldsOf(file),
): PluginSkill {
  return { kind, name: `${plugin.name}:${name}`, file, fields, project: plugin.root, plugin, isPrefixed: true };
}

/** A place is a folder of skills, or else one skill, which its frontmatter names. */
export function skillsOf(tree: FileTree, plugin: ClaudePlugin): PluginSkill[] {
  const { root, manifest } = plugin;
  const skill = (name: string, file: TextFile): PluginSkill =>
    entry(plugin, "skill", name.replace(/[^\w-]/g, "-"), file);
  const single = (folder: string): PluginSkill[] | undefined => {
    const file = readIn(tree, plugin, child(folder, "SKILL.md"));
    // An installed copy lies in a folder that is named for its version.
    const isCopied = folder === root && plugin.isAuthors;
    const folderName = isCopied ? (manifest?.get("version")?.string ?? plugin.name) : basename(folder);
    return file && [skill(withPrefix(plugin, titleOf(file) || folderName).slice(plugin.name.length + 1), file)];
  };
  const several = (folder: string): PluginSkill[] =>
    tree
      .list(folder)
      .toSorted((a, b) => ignoringCase(a.name, b.name))
      .flatMap(({ name }) => {
        const file = readIn(tree, plugin, `${folder}/${name}/SKILL.md`);
        return file ? skill(name, file) : [];
      });
  if (!tree.isFolder(child(root, "skills")) && !declared(plugin, "skills").length) return single(root) ?? [];
  return pathsOf(plugin, "skills").flatMap((folder) => single(folder) ?? several(folder));
}

/** Those that a manifest names in a table. The table's description beats the file's. */
function mappedCommands(tree: FileTree, plugin: ClaudePlugin): PluginSkill[] {
  return declared(plugin, "commands")
    .flatMap(({ entries }) => entries)
    .flatMap(([name, command]) => {
      if (command.get("content")) return entry(plugin, "command", name, command.file, command);
      const path = pathIn(plugin, command.get("source")?.string);
      const file = path && readIn(tree, plugin, path);
      return file ? entry(plugin, "command", name, file, mergeLayers([fieldsOf(file), command])) : [];
    });
}

/** A folder with a SKILL.md is one command, and its other files are none. */
export function commandsOf(tree: FileTree, plugin: ClaudePlugin): PluginSkill[] {
  const files = markdownOf(tree, plugin, "commands").flatMap(({ file, folders }) => {
    const name = basename(file.path, ".md");
    if (name === "SKILL") return entry(plugin, "command", folders.join(":") || basename(dirname(file.path)), file);
    const isInSkill = tree.isFile(child(dirname(file.path), "SKILL.md"));
    return isInSkill ? [] : entry(plugin, "command", [...folders, name].join(":"), file);
  });
  return [...files, ...mappedCommands(tree, plugin)];
}

/** A workflow is a script that starts with a plain table, `meta`. We run nothing, so its strings are picked out. */
function workflowsOf(tree: FileTree, plugin: ClaudePlugin): PluginSkill[] {
  return pathsOf(plugin, "workflows")
    .flatMap((place) => (tree.isFile(place) ? place : tree.list(place).map(({ name }) => child(place, name))))
    .flatMap((path) => (path.endsWith(".js") && readIn(tree, plugin, path)) || [])
    .flatMap((file) => {
      const meta = file.text.split(/export\s+const\s+meta\s*=/)[1] ?? "";
      const field = (key: string): ConfigNode => {
        const text = new RegExp(String.raw`\b${key}["']?\s*:\s*(["'\x60])((?:\\.|[^\\])*?)\1`).exec(meta)?.[2];
        return new ConfigNode(text?.replace(/\\(.)/g, "$1") ?? "", file);
      };
      const fields = new Map(Object.entries({ description: field("description"), when_to_use: field("whenToUse") }));
      const name = field("name").string;
      return name ? entry(plugin, "command", name, file, new ConfigNode(fields, file)) : [];
    });
}

/** Unlike one of the user's own, a plugin's skill is not listed without a description. */
function undescribed({ kind, file, fields }: Skill): PassedOver | undefined {
  if (["description", "when_to_use"].some((key) => scalarText(fields?.get(key)))) return undefined;
  const invalid = (because: string, text: string, line = 1): PassedOver => ({
    path: file.path,
    reason: "invalid",
    because,
    line,
    remedy: { text },
  });
  const { fault } = parseClaudeFrontmatter(file);
  if (fault) return invalid("its frontmatter is not valid YAML", `Correct it: ${fault.message}.`, fault.at.line);
  if (startsLate(file)) return invalid("a blank line comes before its frontmatter", "Make --- the first line.");
  const written = fields?.get("description");
  const because = `a plugin's ${kind} is listed only if it has a description`;
  if (written) return invalid(because, "Write the description as text, in quotes.", written.place.line);
  if (kind === "skill") return invalid(because, "Give it a description in frontmatter.");
  if (/^readme\.md$/i.test(basename(file.path))) return { path: file.path, reason: "invalid", because, isNormal: true };
  // People can still type such a command, which may be all that it is for.
  const text = "Give it a description, or set disable-model-invocation: true if only people run it.";
  return { ...invalid(because, text, fields?.place.line), maxSeverity: "info" };
}

/** What the plugins add to the listing, in its order, and what they lose on the way. */
export const pluginSkills = oncePer((setup: Setup): Loaded & { skills: Skill[] } => {
  const { tree } = setup.context;
  const ofAll = (read: typeof skillsOf): PluginSkill[] => setup.plugins.loaded.flatMap((plugin) => read(tree, plugin));
  const named = new Map<string, Skill>();
  const realPaths = new Set<string | undefined>();
  const skills: Skill[] = [];
  const admit = (skill: PluginSkill): Loaded => {
    const { path } = skill.file;
    // Plugins that share a folder list its commands each, but a skill only once.
    if (skill.kind === "skill" && realPaths.has(tree.realPath(path))) return {};
    realPaths.add(tree.realPath(path));
    const winner = named.get(skill.name);
    if (winner) {
      const because = `the ${winner.kind} ${tree.show(winner.file.path)} has the same name`;
      const remedy = { text: "Rename one of the two, or remove the one that you do not need." };
      return { passedOver: [{ path, reason: "shadowed", by: winner.file.path, because, remedy }] };
    }
    named.set(skill.name, skill);
    const because = whyHidden(setup, skill);
    if (because) return { passedOver: [{ path, reason: "disabled", because, isNormal: true }] };
    const unlisted = undescribed(skill);
    if (unlisted) return { passedOver: [unlisted], unchecked: uncheckedFrontmatter(skill.file) };
    skills.push(skill);
    return { problems: commentProblems(skill.file) };
  };
  const all = [...(setup.hasWorkflows ? ofAll(workflowsOf) : []), ...ofAll(commandsOf), ...ofAll(skillsOf)];
  return { ...merged(all.map((skill) => broughtBy(skill.plugin, admit(skill)))), skills };
});

/** The skills of a pack, as they stand among a user's own. */
export function packedSkills(tree: FileTree, { name, root, skills = [] }: Installable): Skill[] {
  return skills
    .flatMap((folder) => tree.read(child(folder, "SKILL.md")) ?? [])
    .map((file) => ({
      kind: "skill",
      // A skill that is a whole repository has no folder of its own to be named for.
      name: tree.show(dirname(file.path)) === "." ? titleOf(file) || name : basename(dirname(file.path)),
      file,
      fields: fieldsOf(file),
      project: tree.root,
      plugin: { name, root },
    }));
}
