import { oncePer } from "../../base/collections.ts";
import { ancestors, basename, child, dirname, resolveWritten } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { uncheckedBy } from "../../parse/bounds.ts";
import { frontmatterOf, parseFrontmatter } from "../../parse/frontmatter.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import type { FoundSkills, Skills, Start } from "../declared/declaration.ts";
import { shared } from "../declared/start.ts";
import { nearestMarked } from "../shared/folders.ts";
import { merged } from "../shared/loaded.ts";
import { configOf, piFolders, toolsOf } from "./config.ts";
import { SIZES } from "./data.ts";
import { isEnabled, type SkillRoot, searchRoot } from "./skill-search.ts";

const switchedOff = (path: string, because: string): PassedOver => ({
  path,
  reason: "disabled",
  because,
  isNormal: true,
});

const readSkill = oncePer((file: TextFile): FoundSkills => {
  const { path } = file;
  const frontmatter = frontmatterOf(file);
  const { node, fault } = frontmatter ? parseFrontmatter(file, frontmatter.source) : {};
  const dropped = (because: string, text: string, line?: number): FoundSkills => {
    // Any other Markdown file may be a mere note.
    const verdict = basename(path) === "SKILL.md" ? { remedy: { text } } : { isNormal: true as const };
    return { skills: [], passedOver: [{ path, reason: "invalid", because, line, ...verdict }] };
  };
  if (fault) {
    const advice = 'Correct the YAML. A value that holds ": " needs quotes.';
    const because = `its frontmatter is not valid YAML (${fault.message})`;
    return { ...dropped(because, advice, fault.at.line), unchecked: uncheckedBy(fault) };
  }
  const written = node?.get("description");
  const description = written?.string;
  if (!description?.trim()) {
    return written && description === undefined && written.type !== "null"
      ? dropped("its description is not text", "Put the description in quotes.", written.place.line)
      : dropped("it has no description", "Add a description to the frontmatter at the top of the file.");
  }
  const name = node?.get("name")?.string || basename(dirname(path));
  const isManual = node?.get("disable-model-invocation")?.boolean;
  const unlisted = isManual ? switchedOff(path, "disable-model-invocation leaves it for you to call") : undefined;
  return { skills: [{ file, name, description, line: written?.place.line, unlisted }] };
});

/** The project's before the personal ones, and in each the paths of the `skills` setting first. */
function rootsOf(start: Start): SkillRoot[] {
  const { context, cwd } = start;
  const { tree } = context;
  const [personal, project] = piFolders(start);
  const scope = (base: string, holders: readonly string[]): SkillRoot[] => {
    const settings = configOf(start).layers.find(({ file }) => dirname(file.path) === base);
    const patterns = settings?.get("skills")?.strings ?? [];
    const added = patterns.filter((each) => !/^[!+-]|[*?]/.test(each));
    const own = [...added.map((each) => resolveWritten(each, base, tree.home)), child(base, "skills")];
    return [
      ...own.map((path): SkillRoot => ({ path, looseFiles: "top", patterns, base })),
      ...holders
        .map((folder) => child(folder, ".agents"))
        .map((folder): SkillRoot => ({ path: child(folder, "skills"), looseFiles: "below", patterns, base: folder })),
    ];
  };
  const above = ancestors(cwd, nearestMarked(tree, cwd)).filter((folder) => folder !== tree.home);
  return [...scope(project, above), ...scope(personal, [tree.home])].filter(({ path }) => tree.exists(path));
}

function find(start: Start): FoundSkills {
  const { tree } = start.context;
  const roots = rootsOf(start);
  const canRead = toolsOf(start).some((name) => name === "read" || name === "bash");
  return shared(start, SKILLS, [canRead, ...roots.flatMap(({ path, patterns }) => [path, ...patterns])], () => {
    const seen = new Set<string | undefined>();
    const load = (path: string, root: SkillRoot): FoundSkills[] => {
      const [file, real] = [tree.read(path), tree.realPath(path)];
      if (!file || seen.has(real)) return [];
      seen.add(real);
      if (canRead && isEnabled(path, root)) return [readSkill(file)];
      const because = canRead ? "the skills setting leaves it out" : "defaultTools has no tool that could read it";
      return [{ skills: [], passedOver: [switchedOff(path, because)] }];
    };
    const found = roots.flatMap((root) => {
      const { paths, passedOver } = searchRoot(tree, root);
      return [{ skills: [], passedOver }, ...paths.flatMap((path) => load(path, root))];
    });
    return { ...merged(found), skills: found.flatMap(({ skills }) => skills) };
  });
}

const ENTITIES: Record<string, string> = { "&": "amp", "<": "lt", ">": "gt", '"': "quot", "'": "apos" };

export const SKILLS: Skills = {
  find,
  entry: ({ name, description, file }) =>
    `${name}\n${description}\n${file.path}`.replace(/[&<>"']/g, (sign) => `&${ENTITIES[sign]};`),
  entryTokens: SIZES.skillTags,
  listingTokens: SIZES.skillsHead,
};
