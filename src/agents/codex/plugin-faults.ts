import type { FileTree } from "../../files/file-tree.ts";
import { child, isWithin, resolve } from "../../files/paths.ts";
import { frontmatterOf } from "../../parse/frontmatter.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import { ignoredSetting, setKeyAt } from "../shared/ignored-settings.ts";
import type { Loaded } from "../shared/loaded.ts";
import { findSkillFiles } from "../shared/skill-files.ts";
import { CODEX, SKILL_LIMITS } from "./data.ts";
import { pathIn, placesOf, writtenPaths } from "./plugin-manifest.ts";
import type { ActivePlugin } from "./plugins.ts";

const DEFAULT_PLACES = { skills: "skills", mcpServers: ".mcp.json" };

function deadPaths(tree: FileTree, { plugin: { root }, manifest }: ActivePlugin): Problem[] {
  return Object.entries(DEFAULT_PLACES).flatMap(([key, standard]) =>
    writtenPaths(manifest.get(key)).flatMap((written) => {
      const path = pathIn(root, written);
      if (path && tree.exists(path)) return [];
      if (path) {
        const remedy = { text: "Correct the path, which starts at the plugin's folder, or remove it." };
        return ignoredSetting(CODEX, written, `There is nothing at ${tree.show(path)}.`, remedy);
      }
      const meant = resolve(root, written.string ?? "");
      if (meant === child(root, standard) && placesOf(root, manifest, key, standard).includes(meant)) return [];
      const why = 'A path must start with "./" and lead to something inside the plugin\'s folder.';
      const mended = `./${meant.slice(root.length + 1)}`;
      const remedy =
        meant !== root && isWithin(meant, root)
          ? { text: `Write it as "${mended}".`, edits: [setKeyAt(written, mended)] }
          : { text: `Put the files in ${tree.show(child(root, standard))}, and remove this path.` };
      return ignoredSetting(CODEX, written, why, remedy);
    }),
  );
}

function unreadParts(tree: FileTree, { plugin: { root }, manifest, isPortable }: ActivePlugin): PassedOver[] {
  const standard = child(root, "skills");
  const read = isPortable ? [standard] : placesOf(root, manifest, "skills");
  const skillsIn = (folder: string, maxDepth = SKILL_LIMITS.depth): string[] =>
    findSkillFiles(tree, folder, { maxDepth, entersSkills: false, enters: (name) => !name.startsWith(".") });
  const unread = (paths: string[], because: string, text?: string): PassedOver[] =>
    paths
      .filter((path) => tree.isFile(path))
      .map((path) => ({ path, reason: "wrong-place", because, ...(text ? { remedy: { text } } : { isNormal: true }) }));
  const hasSkills = read.some((folder) => skillsIn(folder).length > 0);
  const isRead = (path: string): boolean => read.some((folder) => isWithin(path, folder));
  const isFlatSkill = (path: string): boolean => {
    const file = /(?<!\/SKILL)\.md$/.test(path) && tree.read(path);
    return Boolean(file && /^description:/m.test(frontmatterOf(file)?.source ?? ""));
  };
  const flat = tree.isFile(child(standard, "SKILL.md"))
    ? []
    : tree.list(standard).map(({ name }) => child(standard, name));
  const shallow = isPortable ? skillsIn(standard, 1) : undefined;
  const move = "Move it to skills/NAME/SKILL.md in the plugin.";
  return [
    // A manifest that names some skills inside skills/ leaves out the others on purpose.
    ...unread(
      skillsIn(standard).filter((path) => !isRead(path)),
      "the manifest's skills key replaces the skills folder",
      hasSkills && !read.some((folder) => isWithin(folder, standard)) ? 'Add "./skills" to that key.' : undefined,
    ),
    ...unread(
      shallow ? skillsIn(standard).filter((path) => !shallow.includes(path)) : [],
      "a plugin in the Agent Plugins format has its skills one folder deep",
      move,
    ),
    ...unread([child(root, "SKILL.md")], "it lies at the plugin's top", hasSkills ? undefined : move),
    ...unread(flat.filter(isFlatSkill), "a skill is a folder with a SKILL.md", move),
    ...unread(
      skillsIn(child(root, ".codex-plugin/skills")).filter((path) => !isRead(path)),
      "only the manifest is read from .codex-plugin",
      move,
    ),
    ...unread(
      [child(root, "AGENTS.md")],
      "a plugin's AGENTS.md is not sent to its users",
      tree.show(root) === "." ? undefined : "Put what its users need into a skill.",
    ),
  ];
}

/** What an author meant to ship, and Codex does not load. */
export function pluginFaults(tree: FileTree, active: ActivePlugin): Loaded {
  return { problems: active.isPortable ? [] : deadPaths(tree, active), passedOver: unreadParts(tree, active) };
}
