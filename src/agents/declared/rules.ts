// Rule folders, and the `trigger` that says when each rule arrives.

import { list } from "../../base/words.ts";
import { basename, child, dirname } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { frontmatterOf } from "../../parse/frontmatter.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { PassedOver, Trigger } from "../../prompt/prompt.ts";
import { entrySource, isCompanion } from "../shared/editor-rules.ts";
import { filesUnder, readAll } from "../shared/file-lists.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { type Field, looseFields, uncheckedFields } from "../shared/loose-fields.ts";
import { patternTrigger } from "../shared/triggers.ts";
import type { RuleFiles, Start } from "./declaration.ts";

/** A file to send. */
export interface Found {
  file: TextFile;
  trigger?: Trigger;
  dropsFrontmatter?: boolean;
}

export type Search = Loaded & { found?: readonly Found[] };

export function mergedSearch(searches: readonly Search[]): Required<Search> {
  return { ...merged(searches), found: searches.flatMap(({ found = [] }) => found) };
}

const TRIGGERS = ["always_on", "glob", "model_decision", "manual"];
/** How other agents write a rule's scope. */
const SCOPE_KEYS = ["globs", "paths", "applyTo"];

/** The frontmatter that says what the rule's other keys seem to mean. */
function likelyTrigger(file: TextFile): string {
  const fields = looseFields(file);
  const written = fields.get("trigger")?.text.toLowerCase().slice(0, 3);
  const near = written && TRIGGERS.find((trigger) => trigger.startsWith(written));
  if (near) return `"trigger: ${near}"`;
  if (fields.get("alwaysApply")?.isTrue) return '"trigger: always_on"';
  const scope = SCOPE_KEYS.find((key) => fields.has(key));
  if (scope) return `"trigger: glob"${scope === "globs" ? "" : `, and "globs" in place of "${scope}",`}`;
  return fields.has("description") ? '"trigger: model_decision"' : '"trigger: always_on"';
}

function mendTrigger(file: TextFile): string {
  return `Write ${likelyTrigger(file)} ${frontmatterOf(file) ? "in the frontmatter" : 'between two "---" lines at the top'}.`;
}

function dropped(file: TextFile, rules: readonly TextFile[]): PassedOver {
  const trigger = looseFields(file).get("trigger");
  const because = trigger ? `its trigger is not ${list(TRIGGERS, 4, "or")}` : "it has no trigger";
  const others = rules.filter((rule) => rule !== file);
  const passed = { path: file.path, reason: "invalid", because, line: trigger?.at.line } as const;
  const isNormal = file.text.trim() === "" || (!trigger && isCompanion(file.path, others));
  return isNormal ? { ...passed, isNormal } : { ...passed, remedy: { text: mendTrigger(file) } };
}

/** A scope or trigger that is written, and has no effect on a rule that is sent anyway. */
function unheeded({ agent }: Start, file: TextFile): Problem[] {
  const fields = looseFields(file);
  const key = ["trigger", ...SCOPE_KEYS].find((name) => fields.has(name));
  const at = key && fields.get(key)?.at;
  if (!at || likelyTrigger(file).includes("always_on")) return [];
  const headline = (agents: string): string =>
    `Without a valid trigger, "${key}" does not limit this rule in ${agents}`;
  return [
    { kind: "unscoped-rule", agent, at, message: (agents) => [headline(agents)], remedy: { text: mendTrigger(file) } },
  ];
}

function lacks(file: TextFile, trigger: Field, key: string, mend: string): Search {
  const because = `its trigger is ${trigger.text} and it has no ${key}`;
  return {
    passedOver: [{ path: file.path, reason: "invalid", because, line: trigger.at.line, remedy: { text: mend } }],
  };
}

function byTrigger(start: Start, file: TextFile, lookup: RuleFiles, rules: readonly TextFile[]): Search {
  const fields = looseFields(file);
  const [trigger, globs] = [fields.get("trigger"), fields.get("globs") ?? fields.get("glob")];
  const name = basename(file.path, lookup.ending);
  const unchecked = uncheckedFields(file, globs);
  const sent = (when?: Trigger): Search => ({ found: [{ file, trigger: when, dropsFrontmatter: true }], unchecked });
  const written = trigger?.patterns.join() ?? "";
  switch (lookup.triggers?.aliases?.[written] ?? written) {
    case "always_on":
      return sent();
    case "manual":
      return sent({ when: `you mention @${name}` });
    case "glob": {
      if (globs) return sent(patternTrigger(start.context.tree, globs));
      const other = SCOPE_KEYS.find((key) => fields.has(key));
      return lacks(file, trigger as Field, "globs", other ? `Rename "${other}" to "globs".` : 'Add "globs".');
    }
    case "model_decision":
      if (fields.has("description")) return { sources: [entrySource(file, name, { kind: "instructions" })] };
      return lacks(file, trigger as Field, "description", "Add a description that says when the rule applies.");
    default:
      if (lookup.triggers?.otherwise === "always") return { ...sent(), problems: unheeded(start, file) };
      return unchecked.length ? { unchecked } : { passedOver: [dropped(file, rules)] };
  }
}

function misplaced(file: TextFile, folder: string, { ending }: RuleFiles, rules: readonly TextFile[]): PassedOver {
  const { path } = file;
  const name = basename(path).replace(/\.\w+$/, ending);
  const [because, text] = path.endsWith(ending)
    ? ["rules in subfolders are not read", "Move it up into the folder of rules."]
    : [`only ${ending} files there are rules`, `Rename it to ${name}.`];
  const isRule = ["trigger", "alwaysApply", "globs"].some((key) => looseFields(file).has(key));
  const isConverted = rules.some((rule) => rule.path === child(folder, name));
  const passed = { path, reason: "wrong-place", because } as const;
  if (isConverted || (!isRule && isCompanion(path, rules))) return { ...passed, isNormal: true };
  return { ...passed, remedy: { text }, isMeantForThisAgent: isRule };
}

export function findRules(start: Start, lookup: RuleFiles, base: string): Search {
  const { tree } = start.context;
  const hasIndex = lookup.index !== undefined && tree.isFile(child(base, lookup.index));
  return mergedSearch(
    lookup.ruleFolders.flatMap((name): Search[] => {
      const folder = child(base, name);
      const paths = filesUnder(tree, folder);
      const isRead = (path: string): boolean =>
        path.endsWith(lookup.ending) && (lookup.isDeep === true || dirname(path) === folder);
      const rules = readAll(tree, paths.filter(isRead));
      // Without triggers the folder is another agent's, which says what belongs there.
      if (!lookup.triggers) return [{ found: rules.map((file) => ({ file })) }];
      const strays = paths.filter((path) => /\.(?:mdc?|markdown)$/.test(path) && !isRead(path));
      // A page that the instructions point to is read when it is needed.
      const pointers = [...rules, ...readAll(tree, paths.length ? [child(base, "AGENTS.md")] : [])];
      const passOver = (file: TextFile): PassedOver =>
        hasIndex && dirname(file.path) !== folder
          ? { path: file.path, reason: "wrong-place", because: `we do not follow ${lookup.index}`, isNormal: true }
          : misplaced(file, folder, lookup, pointers);
      return [
        ...rules.map((file) => byTrigger(start, file, lookup, pointers)),
        {
          passedOver: readAll(tree, strays).map(passOver),
          notCounted: hasIndex ? [`the rules in ${lookup.index}`] : [],
        },
      ];
    }),
  );
}
