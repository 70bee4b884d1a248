import { basename, child } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { PassedOver, Source, Trigger } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import { isCompanion } from "../shared/editor-rules.ts";
import { filesUnder, readAll } from "../shared/file-lists.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { looseFields, uncheckedFields } from "../shared/loose-fields.ts";
import { fileSource } from "../shared/sources.ts";
import { topLevelGlobs } from "../shared/top-level-globs.ts";
import { arrival, patternTrigger, splitPatterns } from "../shared/triggers.ts";
import { CURSOR, RULES_FOLDER } from "./data.ts";
import { cappedEntry } from "./entry.ts";
import { foldersHolding, type Home, hidden, nestedHomes, upperHomes } from "./folders.ts";
import { readRule } from "./frontmatter.ts";
import { earlyEnd, misreadValues, unscoped } from "./rule-checks.ts";

function dropped({ path, text }: TextFile): PassedOver {
  const [, opened, closed] = /^\s*(---)(?:.*?(---))?/s.exec(text) ?? [];
  if (closed || !text.trim()) return { path, reason: "invalid", because: "it has no text", isNormal: true };
  const [because, advice] = opened
    ? ["its frontmatter is never closed", "End the frontmatter with a line of ---."]
    : [
        "it does not start with frontmatter",
        "Start it with alwaysApply, globs or a description between two lines of ---.",
      ];
  return { path, reason: "invalid", because, remedy: { text: advice } };
}

/** The first of `alwaysApply`, `globs` and `description` that is set decides when a rule arrives. */
function loadRule(context: AgentContext, file: TextFile, home: Home): Loaded {
  const { tree } = context;
  const rule = readRule(file);
  if (!rule) return { passedOver: [dropped(file)] };
  const [always, globs, description] = ["alwaysApply", "globs", "description"].map((key) => rule.values.get(key));
  const body = (trigger?: Trigger): Source => fileSource(file, { kept: [rule.body], ...arrival(context, trigger) });
  if (always?.written === "true") {
    const source = body(home.trigger);
    return { sources: [source], problems: home.trigger ? [] : unscoped(file, always, source) };
  }
  const patterns = globs?.items?.filter(Boolean) ?? splitPatterns(globs?.text ?? "");
  const problems = [...earlyEnd(rule), ...misreadValues(file, rule, patterns)];
  const name = basename(file.path, ".mdc");
  if (globs && patterns.length) {
    const field = { at: globs.at, text: globs.text, isTrue: false, patterns };
    const own = patternTrigger(tree, field);
    // We have not seen where a nested rule's patterns start from, so we judge only those at the root.
    const isJudged = home.folder === tree.root && problems.length === 0 && globs.written !== "[]";
    const matches = (path: string): boolean =>
      Boolean(
        own.matches?.(path) ||
          (home.trigger?.matches?.(path) && own.matches?.(tree.root + path.slice(home.folder.length))),
      );
    return {
      sources: [body(isJudged ? own : { when: own.when, matches })],
      unchecked: uncheckedFields(file, field),
      problems: isJudged ? topLevelGlobs(CURSOR, tree, field) : problems,
    };
  }
  if (!description?.text.trim()) return { sources: [body({ when: `you mention @${name}` })], problems };
  const options = { kind: "instructions", name, line: description.at.line, ...arrival(context, home.trigger) } as const;
  return { sources: [cappedEntry(file, description.text, options)], problems };
}

function misnamed(file: TextFile, rules: readonly TextFile[]): PassedOver {
  const { path } = file;
  const hasRuleKeys = ["alwaysApply", "globs"].some((key) => looseFields(file).has(key));
  const isConverted = rules.some((rule) => rule.path === `${path}c`);
  const isMistake = !isConverted && (hasRuleKeys || !isCompanion(path, rules));
  const text = `Rename it to ${basename(path)}c${hasRuleKeys ? "" : ", and give it alwaysApply, globs or a description"}.`;
  return {
    path,
    reason: "wrong-place",
    because: `only .mdc files in ${RULES_FOLDER} are rules`,
    ...(isMistake ? { remedy: { text } } : { isNormal: true }),
    isMeantForThisAgent: hasRuleKeys,
  };
}

function loadFolder(context: AgentContext, home: Home): Loaded {
  const { tree } = context;
  const paths = filesUnder(tree, child(home.folder, RULES_FOLDER));
  const skills = paths.flatMap((path) => (basename(path) === "SKILL.md" ? path.slice(0, -"SKILL.md".length) : []));
  const rules = readAll(
    tree,
    paths.filter((path) => path.endsWith(".mdc")),
  );
  const pages = paths.filter((path) => path.endsWith(".md") && !skills.some((folder) => path.startsWith(folder)));
  return merged([
    ...rules.map((file) => hidden(tree, file.path) ?? loadRule(context, file, home)),
    { passedOver: readAll(tree, pages).map((file) => misnamed(file, rules)) },
  ]);
}

/** Rules that lie near their folder, but not in it. */
function misplaced({ tree }: AgentContext): PassedOver[] {
  const near = [".cursor", ".cursor/rule", ".cursorrules"].map((name) => child(tree.root, name));
  const paths = near.flatMap((folder) => tree.list(folder).map(({ name }) => child(folder, name)));
  return [...paths.filter((path) => path.endsWith(".mdc")), child(tree.root, RULES_FOLDER)]
    .filter((path) => tree.isFile(path))
    .map((path) => ({
      path,
      reason: "wrong-place",
      because: `rules are read only from the folder ${RULES_FOLDER}`,
      remedy: { text: `Make it an .mdc file in ${RULES_FOLDER}.` },
    }));
}

export function loadRules(context: AgentContext): Loaded {
  const { tree } = context;
  const homes = [...upperHomes(tree), ...nestedHomes(context, foldersHolding(tree, [RULES_FOLDER]))];
  return merged([
    ...homes.map((home) => loadFolder(context, home)),
    { passedOver: misplaced(context), notCounted: ["team and user rules"] },
  ]);
}
