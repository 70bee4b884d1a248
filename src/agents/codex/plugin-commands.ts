import { groupBy } from "../../base/collections.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { basename, child, relative } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { bodyOf, frontmatterOf, parseFrontmatter } from "../../parse/frontmatter.ts";
import { MIGRATED_COMMANDS, SKILL_LIMITS } from "./data.ts";
import { placesOf } from "./plugin-manifest.ts";
import type { ActivePlugin } from "./plugins.ts";
import type { SkillText } from "./skill-text.ts";

/** Arguments, shell output and mentions of files, none of which a skill can have. */
const NEEDS_TEMPLATING = /\$ARGUMENTS|\$\d|! ?`|(?:^|\s)@\S/;

function markdownIn(tree: FileTree, path: string): TextFile[] {
  const file = path.endsWith(".md") && tree.read(path);
  if (file) return [file];
  return tree.list(path).flatMap(({ name, kind }) => (kind === "link" ? [] : markdownIn(tree, child(path, name))));
}

function asSkill(file: TextFile, title: string): (SkillText & { file: TextFile }) | [] {
  const source = frontmatterOf(file)?.source;
  const field = source ? parseFrontmatter(file, source).node?.get("description") : undefined;
  const description = field?.string?.trim().replace(/\s+/g, " ");
  const body = bodyOf(file).trim();
  if (!field || !description || basename(file.path) === "README.md") return [];
  if (NEEDS_TEMPLATING.test(body) || (body.includes("{{") && body.includes("}}"))) return [];
  const name = `source-command-${title}`
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "-")
    .replace(/-$/, "");
  const bytes = MIGRATED_COMMANDS.frameBytes + Buffer.byteLength(name + name + title + description + body);
  const fits = name.length <= SKILL_LIMITS.nameLength && bytes <= MIGRATED_COMMANDS.maxBytes;
  return fits ? { file, name, description, line: field.place.line } : [];
}

/** The skills that installing makes of a plugin's short, plain commands. Two of one name are both left out. */
export function commandsAsSkills(tree: FileTree, active: ActivePlugin): (SkillText & { file: TextFile })[] {
  if (active.isPortable) return [];
  const skills = placesOf(active.plugin.root, active.manifest, "commands").flatMap((place) =>
    markdownIn(tree, place).flatMap((file) =>
      asSkill(file, (relative(place, file.path) || basename(place)).slice(0, -3)),
    ),
  );
  return [...groupBy(skills, ({ name }) => name).values()].flatMap((twins) => (twins.length === 1 ? twins : []));
}
