import { cached, compareText, oncePer } from "../../base/collections.ts";
import { basename, child, dirname, relative, resolveWritten } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { frontmatterOf, parseFrontmatter } from "../../parse/frontmatter.ts";
import type { ConfigNode } from "../../parse/node.ts";
import { parseYaml } from "../../parse/yaml.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import { findSkillFiles } from "../shared/skill-files.ts";
import { type CodexConfig, codexHome } from "./config.ts";
import { SKILL_LIMITS } from "./data.ts";

export interface SkillRoot {
  path: string;
  scope: "repo" | "user";
}

export interface Skill extends SkillText {
  file: TextFile;
  root: SkillRoot;
  /** From the root to SKILL.md. */
  location: string;
}

interface SkillText {
  name: string;
  description: string;
  line: number;
}

const collapse = (text: string): string => text.replace(/\s+/g, " ").trim();

/** Codex's second try at YAML that fails: plain values that hold ": " are quoted. */
function quoteColons(source: string): string {
  return source.replace(/^(\s*[\w-]+:[ \t]+)([^\s"'|>].*)$/gm, (line, key: string, value: string) =>
    /:\s|^[[{@`]/.test(value) ? key + JSON.stringify(value.trim()) : line,
  );
}

/** The skill's text, or why Codex drops it. */
const parseSkill = oncePer((file: TextFile): SkillText | string => {
  const frontmatter = frontmatterOf(file);
  if (!frontmatter) return "it has no frontmatter";
  if (frontmatter.hasBom) return "a byte order mark (BOM) hides its frontmatter";
  const parse = (source: string): ConfigNode | undefined => parseFrontmatter(file, source, { stringsOnly: true }).node;
  const fields = parse(frontmatter.source) ?? parse(quoteColons(frontmatter.source));
  if (!fields) return "its frontmatter is not valid YAML";
  const name = collapse(fields.get("name")?.string ?? "") || basename(dirname(file.path));
  const description = collapse(fields.get("description")?.string ?? "");
  if (!description) return "it has no description";
  if ([...name].length > SKILL_LIMITS.nameLength) return `its name is over ${SKILL_LIMITS.nameLength} characters`;
  return { name, description, line: fields.nearest("description").place.line };
});

/** The roots that exist, in the order that Codex numbers them. */
export function skillRoots(context: AgentContext, config: CodexConfig): SkillRoot[] {
  const { tree } = context;
  const user = [child(codexHome(context), "skills"), child(tree.home, ".agents/skills")];
  const repo = [".codex/skills", ".agents/skills"].flatMap((name) =>
    config.folders.map((folder) => child(folder, name)),
  );
  return [
    ...user.map((path): SkillRoot => ({ path, scope: "user" })),
    ...repo.filter((path) => !user.includes(path)).map((path): SkillRoot => ({ path, scope: "repo" })),
  ].filter(({ path }) => tree.isFolder(path));
}

const scansOf = oncePer((_: AgentContext) => new Map<string, { skills: Skill[]; passedOver: PassedOver[] }>());

function scanRoot(context: AgentContext, root: SkillRoot): { skills: Skill[]; passedOver: PassedOver[] } {
  const { tree } = context;
  const skills: Skill[] = [];
  const passedOver: PassedOver[] = [];
  const scan = { maxDepth: SKILL_LIMITS.depth, entersSkills: true, enters: (name: string) => !name.startsWith(".") };
  for (const path of findSkillFiles(tree, root.path, scan)) {
    const file = tree.read(path);
    if (!file) continue;
    const parsed = tree.isLink(path) ? "it is a symbolic link" : parseSkill(file);
    const policy = tree.read(child(dirname(path), "agents/openai.yaml"));
    if (typeof parsed === "string") {
      passedOver.push({ path, reason: "invalid", because: parsed });
    } else if (policy && parseYaml(policy).node?.get("policy", "allow_implicit_invocation")?.boolean === false) {
      passedOver.push({ path, reason: "disabled", because: "its agents/openai.yaml forbids implicit invocation" });
    } else {
      skills.push({ ...parsed, file, root, location: relative(root.path, path) });
    }
  }
  return { skills, passedOver };
}

/** The last `[[skills.config]]` entry that names a skill decides. */
function isDisabled({ tree }: AgentContext, config: CodexConfig, skill: Skill): boolean {
  const entry = config.get("skills", "config")?.items.findLast((item) => {
    const written = item.get("path")?.string;
    if (written === undefined) return item.get("name")?.string === skill.name;
    return (
      tree.realPath(resolveWritten(written, dirname(item.file.path), tree.home)) === tree.realPath(skill.file.path)
    );
  });
  return entry?.get("enabled")?.boolean === false;
}

/** The user's skills in listing order: the repository's first, each group by name and then path. */
export function findSkills(
  context: AgentContext,
  config: CodexConfig,
  roots: readonly SkillRoot[],
): { skills: Skill[]; passedOver: PassedOver[] } {
  const scans = roots.map((root) => cached(scansOf(context), root.path, () => scanRoot(context, root)));
  const passedOver = scans.flatMap((scan) => scan.passedOver);
  const byRealPath = new Map<string | undefined, Skill>();
  for (const skill of scans.flatMap((scan) => scan.skills)) {
    if (isDisabled(context, config, skill)) {
      passedOver.push({ path: skill.file.path, reason: "disabled", because: "[[skills.config]] turns it off" });
    } else {
      byRealPath.set(context.tree.realPath(skill.file.path), skill);
    }
  }
  const skills = [...byRealPath.values()].sort(
    (a, b) =>
      compareText(a.root.scope, b.root.scope) || compareText(a.name, b.name) || compareText(a.file.path, b.file.path),
  );
  return { skills, passedOver };
}
