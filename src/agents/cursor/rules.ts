import { count, list } from "../../base/words.ts";
import { basename, child } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { PassedOver, Source } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import {
  bodySource,
  coversAll,
  entrySource,
  filesUnder,
  isCompanion,
  patternTrigger,
  readAll,
} from "../shared/editor-rules.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { type Field, looseFields, uncheckedFields } from "../shared/loose-fields.ts";
import { rewriting } from "../shared/text-edits.ts";
import { topLevelGlobs } from "../shared/top-level-globs.ts";
import { CURSOR, RULES_FOLDER } from "./data.ts";

function unscoped(file: TextFile, always: Field, { patterns }: Field, { tokens }: Source): Problem {
  return {
    kind: "unscoped-rule",
    agent: CURSOR,
    at: always.at,
    size: { value: tokens, unit: "token" },
    message: (agents) => [
      `alwaysApply makes ${agents} disregard this rule's globs`,
      `Its ${count(tokens, "token")} go into every chat, not only those about ${list(patterns, 3)}.`,
    ],
    remedy: {
      text: "Set alwaysApply to false.",
      caveat: "If the rule is meant for every chat, remove globs instead.",
      edits: rewriting(file, always.at, always.patterns.join(), "false"),
    },
  };
}

/** The first of `alwaysApply`, `globs` and `description` that is set decides when a rule arrives. */
function loadRule(context: AgentContext, file: TextFile): Loaded {
  const fields = looseFields(file);
  const [always, globs] = [fields.get("alwaysApply"), fields.get("globs")];
  const name = basename(file.path, ".mdc");
  if (always?.isTrue) {
    const source = bodySource(context, file);
    // A lone star is how many people write "everything".
    const isScoped =
      globs && !coversAll(globs.patterns) && !globs.patterns.some((glob) => /^(?:\*\*\/)?\*(?:\.\*)?$/.test(glob));
    return { sources: [source], problems: isScoped ? [unscoped(file, always, globs, source)] : [] };
  }
  if (globs) {
    const isBare = /^globs: *[^\s"'[]/.test(file.line(globs.at.line));
    return {
      sources: [bodySource(context, file, patternTrigger(context.tree, globs))],
      unchecked: uncheckedFields(file, globs),
      problems: topLevelGlobs(CURSOR, context.tree, globs),
      assumed: isBare ? [] : ["that quoted or listed globs match (reports differ)"],
    };
  }
  if (fields.has("description")) return { sources: [entrySource(file, name, { kind: "instructions" })] };
  return { sources: [bodySource(context, file, { when: `you mention @${name}` })], unchecked: uncheckedFields(file) };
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
    remedy: isMistake ? { text } : undefined,
    isMeantForThisAgent: hasRuleKeys,
  };
}

export function loadRules(context: AgentContext): Loaded {
  const { tree } = context;
  const paths = filesUnder(tree, child(tree.root, RULES_FOLDER));
  const ending = (end: string): TextFile[] =>
    readAll(
      tree,
      paths.filter((path) => path.endsWith(end)),
    );
  const rules = ending(".mdc");
  return merged([
    ...rules.map((file) => loadRule(context, file)),
    { passedOver: ending(".md").map((file) => misnamed(file, rules)), notCounted: ["team and user rules"] },
  ]);
}
