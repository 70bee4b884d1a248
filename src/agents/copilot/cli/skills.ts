import { compareText, oncePer } from "../../../base/collections.ts";
import { count, number } from "../../../base/words.ts";
import { basename, child, dirname, resolveWritten } from "../../../files/paths.ts";
import type { TextFile } from "../../../files/text-file.ts";
import { bodyOf } from "../../../parse/frontmatter.ts";
import type { Plugin } from "../../../prompt/plugin.ts";
import { readAll } from "../../shared/file-lists.ts";
import { type Loaded, merged } from "../../shared/loaded.ts";
import { MAX_DESCRIPTION, SKILL_FOLDERS } from "../data.ts";
import { BUILTIN_SKILLS, MAX_SKILL_NAME } from "./data.ts";
import { markdownIn, skillFilesIn } from "./folders.ts";
import { type Checked, checkFrontmatter, type FieldTypes, type Refusal, refused } from "./frontmatter.ts";
import type { PluginParts } from "./plugin-parts.ts";
import { type Entry, listEntries } from "./skill-listing.ts";
import { type Start, shared } from "./start.ts";

const FIELDS: FieldTypes = {
  name: "text",
  description: "text",
  "allowed-tools": "names",
  "argument-hint": "text",
  "user-invocable": "boolean",
  "disable-model-invocation": "boolean",
};

/** Neighbours of one origin are sorted by name together. */
type Origin = "project" | "parent" | "personal" | "shared" | "plugin" | "custom";
const LOCATIONS: Partial<Record<Origin, string>> = { parent: "project", personal: "user", shared: "user" };

interface Found {
  path: string;
  origin: Origin;
  plugin?: Plugin;
}

type Read = Checked & { skill?: Omit<Entry, "location" | "plugin"> & { isHidden: boolean } };

/** What stands in for a missing description: the first three lines of the first paragraph. */
function openingOf(file: TextFile): string {
  const lines = bodyOf(file)
    .split("\n")
    .map((line) => (line.startsWith("#") ? "" : line.trim()));
  const [paragraph = ""] = lines.join("\n").trim().split("\n\n", 1);
  return paragraph.split("\n", 3).join(" ").slice(0, MAX_DESCRIPTION);
}

function badName(name: string, line?: number): Refusal | undefined {
  if (name.length > MAX_SKILL_NAME) {
    return { because: `its name has over ${MAX_SKILL_NAME} characters`, advice: "Give it a shorter name.", line };
  }
  if (/^[A-Za-z\d][\w.: -]*$/.test(name)) return undefined;
  const advice = "Give it a name of ASCII letters, digits and hyphens that starts with a letter or digit.";
  return { because: "its name has a character that is not allowed there", advice, line };
}

const readSkill = oncePer((file: TextFile): Read => {
  const isCommand = basename(file.path) !== "SKILL.md";
  const checked = checkFrontmatter(file, FIELDS, isCommand);
  const { fields } = checked;
  if (!fields) return checked;
  const [named, described] = [fields.get("name"), fields.get("description")];
  const name = named?.string ?? (isCommand ? basename(file.path, ".md") : basename(dirname(file.path)));
  const [description, line] = [described?.string?.trim(), described?.place.line];
  const { length = 0 } = description ?? {};
  if (length > MAX_DESCRIPTION) {
    const because = `its description has ${count(length, "character")}, and the limit is ${number(MAX_DESCRIPTION)}`;
    return { refusal: { because, advice: `Shorten it by ${count(length - MAX_DESCRIPTION, "character")}.`, line } };
  }
  const refusal = badName(name, named?.place.line);
  if (refusal) return { refusal };
  return {
    skill: {
      file,
      kind: isCommand ? "command" : "skill",
      name: name.replaceAll(" ", "-"),
      description: description ?? openingOf(file),
      descriptionChars: length,
      line,
      isHidden: fields.get("disable-model-invocation")?.boolean === true,
    },
  };
});

/** Skills and commands, each in order of precedence. */
function findAll(start: Start, plugins: readonly PluginParts[]): [skills: Found[], commands: Found[]] {
  const { context, cwd, parents, home, settings } = start;
  const { tree, installed } = context;
  const inFolder = (folder: string, origin: Origin, find = skillFilesIn): Found[] =>
    shared(context, ["skills", folder, origin], () => find(tree, folder).map((path) => ({ path, origin })));
  const inProject = (name: string, find?: typeof skillFilesIn): Found[] =>
    parents.flatMap((folder) => inFolder(child(folder, name), folder === cwd ? "project" : "parent", find));
  const ofPlugins = (key: "skills" | "commands"): Found[] =>
    plugins.flatMap((parts) => parts[key].map((path) => ({ path, origin: "plugin", plugin: parts.plugin })));
  const pack = (installed?.skills ?? []).map(
    (folder): Found => ({ path: child(folder, "SKILL.md"), origin: "personal", plugin: installed }),
  );
  const added = settings?.get("skillDirectories")?.strings ?? [];
  return [
    [
      ...SKILL_FOLDERS.flatMap((name) => inProject(name)),
      ...inFolder(child(home, "skills"), "personal"),
      ...pack,
      ...inFolder(child(tree.home, ".agents/skills"), "shared"),
      ...ofPlugins("skills"),
      ...added.flatMap((written) => inFolder(resolveWritten(written, cwd, tree.home), "custom")),
    ],
    [...inProject(".claude/commands", markdownIn), ...ofPlugins("commands")],
  ];
}

function sortedByRun<Item extends { origin: Origin; name: string }>(items: readonly Item[]): Item[] {
  let run = 0;
  return items
    .map((item, index) => ({ item, run: item.origin === items[index - 1]?.origin ? run : ++run }))
    .sort((a, b) => a.run - b.run || compareText(a.item.name, b.item.name))
    .map(({ item }) => item);
}

function load({ context, settings }: Start, skills: readonly Found[], commands: readonly Found[]): Loaded {
  const disabled = settings?.get("disabledSkills")?.strings ?? [];
  const taken = new Map<string, string>();
  const parts: Loaded[] = [];
  const accept = ({ path, origin, plugin }: Found): (Entry & { origin: Origin })[] =>
    readAll(context.tree, [path]).flatMap((file) => {
      const { skill, refusal, ...unread } = readSkill(file);
      parts.push(refusal ? refused(context, file, refusal, plugin) : unread);
      if (!skill) return [];
      const by = taken.get(skill.name);
      if (!by) taken.set(skill.name, path);
      const off =
        (skill.isHidden && "disable-model-invocation leaves it for you to call") ||
        (disabled.includes(skill.name) && "disabledSkills names it");
      if (!by && !off) return { ...skill, origin, plugin, location: LOCATIONS[origin] ?? origin };
      const fate = by
        ? { reason: "shadowed" as const, by, because: `${context.tree.show(by)} has the same name` }
        : { reason: "disabled" as const, because: String(off) };
      if (by !== path) parts.push({ passedOver: [{ path, ...fate, isNormal: true }] });
      return [];
    });
  const listed = sortedByRun(skills.flatMap(accept));
  const builtin = BUILTIN_SKILLS.filter(({ name }) => !taken.has(name) && !disabled.includes(name));
  const entries = [...listed, ...builtin, ...sortedByRun(commands.flatMap(accept))];
  return merged([listEntries(context, entries), ...parts]);
}

export function listSkills(start: Start, plugins: readonly PluginParts[]): Loaded {
  const [skills, commands] = findAll(start, plugins);
  const key = [...skills, ...commands].map(({ path, origin }) => origin + path);
  return shared(start.context, ["listing", ...key], () => load(start, skills, commands));
}
