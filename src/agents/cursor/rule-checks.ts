// What people write in a rule's frontmatter that means something else to Cursor's reader.
import { count, list } from "../../base/words.ts";
import type { Place, TextFile } from "../../files/text-file.ts";
import type { Message, Problem } from "../../prompt/problem.ts";
import type { Source } from "../../prompt/prompt.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import { looseFields } from "../shared/loose-fields.ts";
import { rewriting } from "../shared/text-edits.ts";
import { CURSOR } from "./data.ts";
import type { RuleFile, Value } from "./frontmatter.ts";

function misread(at: Place, subject: string, message: Message, remedy: Remedy): Problem[] {
  return [{ kind: "ignored-setting", agent: CURSOR, at, subject, message, remedy }];
}

/** What is left of a list in brackets, or of several quoted patterns. `[]` is judged apart. */
const isMangled = (pattern: string): boolean => /^\[\s*["']|^["']|["']\s*\]?$|^\[(?:[^\]]+\]?)?$/.test(pattern);

function badGlobs(file: TextFile, { values }: RuleFile, patterns: readonly string[]): Problem[] {
  const globs = values.get("globs");
  if (!globs) return [];
  const { at, written } = globs;
  const meant = looseFields(file).get("globs")?.patterns.join(",");
  const text = meant ? `Write globs: ${meant}` : "Write the patterns on this line, bare and with commas between them";
  const isOneLine = meant && !/^\[[^\]]*$/.test(written) && written !== "";
  const remedy = { text: `${text}.`, edits: isOneLine ? rewriting(file, at, written, meant) : undefined };
  if (patterns.some(isMangled)) {
    const message: Message = (agents) => [
      `The brackets or quotes in globs are part of the patterns in ${agents}`,
      "It does not read this frontmatter as YAML, so such a pattern matches no file.",
    ];
    return misread(at, "globs", message, remedy);
  }
  if (written === "[]" && values.get("description")?.text) {
    const message: Message = (agents) => [
      `globs: [] hides this rule's description from ${agents}`,
      "It takes the brackets for a pattern, so the rule waits for a file that never comes.",
    ];
    return misread(at, "globs", message, { text: "Leave globs empty.", edits: rewriting(file, at, " []", "") });
  }
  if (patterns.length || !meant) return [];
  const message: Message = (agents) => [
    `These globs never reach ${agents}`,
    "It reads a list only where each item is indented and starts with a dash.",
  ];
  return misread(at, "globs", message, remedy);
}

function notQuiteTrue(file: TextFile, always: Value | undefined): Problem[] {
  if (!always || !/^(?:true|yes|on)$/i.test(always.text)) return [];
  const { at, written } = always;
  const message: Message = (agents) => [
    `alwaysApply: ${written} is not true to ${agents}`,
    "Only the bare word true is.",
  ];
  return misread(at, "alwaysApply", message, { text: "Write true.", edits: rewriting(file, at, written, "true") });
}

function lostDescription(file: TextFile, description: Value | undefined): Problem[] {
  if (!description || !/^(?:[|>][-+\d]*)?$/.test(description.written) || !looseFields(file).has("description"))
    return [];
  const message: Message = (agents) => [
    `The lines of this description never reach ${agents}`,
    "It reads only what follows the colon on the same line.",
  ];
  return misread(description.at, "description", message, { text: "Put the description on one line." });
}

/** Other agents' spellings, in a rule that nothing else attaches. */
function foreignKeys(file: TextFile, { values }: RuleFile): Problem[] {
  return [...values].flatMap(([key, { at, text }]) => {
    const isScope = /^(?:paths|glob|Globs|apply[-_]?[tT]o)$/.test(key) && looseFields(file).has(key);
    const isSwitch = key !== "alwaysApply" && /^always[-_]?apply$/i.test(key) && text === "true";
    if (!isScope && !isSwitch) return [];
    const right = isScope ? "globs" : "alwaysApply";
    const remedy = {
      text: `Rename ${key} to ${right}.`,
      edits: values.has(right) ? undefined : rewriting(file, at, key, right),
    };
    return misread(at, key, (agents) => [`${key} does not make ${agents} attach this rule`], remedy);
  });
}

export function earlyEnd({ endsEarlyAt }: RuleFile): Problem[] {
  const message: Message = (agents) => [
    `These three dashes end the frontmatter in ${agents}`,
    "The keys after them count as part of the rule's text.",
  ];
  return endsEarlyAt ? misread(endsEarlyAt, "dashes", message, { text: "Remove them, or write one dash." }) : [];
}

/** For a rule that is not always applied. */
export function misreadValues(file: TextFile, rule: RuleFile, patterns: readonly string[]): Problem[] {
  const { values } = rule;
  const always = notQuiteTrue(file, values.get("alwaysApply"));
  if (always.length) return always;
  return [
    ...badGlobs(file, rule, patterns),
    ...(patterns.length ? [] : [...lostDescription(file, values.get("description")), ...foreignKeys(file, rule)]),
  ];
}

export function unscoped(file: TextFile, always: Value, { tokens }: Source): Problem[] {
  const patterns = looseFields(file).get("globs")?.patterns ?? [];
  // A lone star is how many people write "everything".
  if (!patterns.length || patterns.some((glob) => /^(?:\*\*|(?:\*\*\/)?\*(?:\.\*)?)$/.test(glob))) return [];
  return [
    {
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
        edits: rewriting(file, always.at, "true", "false"),
      },
    },
  ];
}
