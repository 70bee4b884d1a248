import { child, resolveWritten } from "../../../files/paths.ts";
import type { TextFile } from "../../../files/text-file.ts";
import type { Problem } from "../../../prompt/problem.ts";
import type { Trigger } from "../../../prompt/prompt.ts";
import type { AgentContext } from "../../shared/agent.ts";
import { bodySource, entrySource } from "../../shared/editor-rules.ts";
import { filesUnder, readAll } from "../../shared/file-lists.ts";
import { type Loaded, merged } from "../../shared/loaded.ts";
import { type Field, looseFields, uncheckedFields } from "../../shared/loose-fields.ts";
import { rewriting } from "../../shared/text-edits.ts";
import { CLAUDE_RULES_FOLDER, COPILOT, INSTRUCTIONS_ENDING, INSTRUCTIONS_FOLDER } from "../data.ts";
import { isCatchAll, scopeTrigger } from "../scope.ts";
import { editorSetting } from "./config.ts";

/** Other agents' spellings of `applyTo`. */
function foreignScopes(file: TextFile): Problem[] {
  const fields = [...looseFields(file)].filter(([key]) => /^(?:globs|paths|apply[-_]?to)$/i.test(key));
  return fields.map(([key, { at }]) => ({
    kind: "ignored-setting",
    agent: COPILOT,
    at,
    subject: key,
    message: (agents) => [
      `${key} does not make ${agents} attach this file in VS Code`,
      key === "paths" ? "Only the CLI reads that key here." : "Without applyTo, the CLI sends it with every request.",
    ],
    remedy: { text: `Rename ${key} to applyTo.`, edits: rewriting(file, at, key, "applyTo") },
  }));
}

/** The CLI takes a list too, so only VS Code loses by one. */
function listedScope(file: TextFile, { at, text, patterns }: Field): Problem[] {
  const isList = /^(?:- |\[.*\]$)/.test(text) && !/:\s*["']/.test(file.line(at.line).slice(0, "applyTo: '".length));
  if (!isList) return [];
  return [
    {
      kind: "ignored-setting",
      agent: COPILOT,
      at,
      subject: "scope",
      message: (agents) => [
        `A list in applyTo does not make ${agents} attach this file in VS Code`,
        "By its source, VS Code reads only a string there. The CLI reads both.",
      ],
      remedy: { text: `Write applyTo: "${patterns.join(",")}".` },
    },
  ];
}

/** VS Code looks for a relative pattern at any depth, and ignores case. */
const triggerOf = ({ tree }: AgentContext, scope: Field): Trigger =>
  scopeTrigger(
    scope,
    tree.root,
    (pattern) => (/^(?:\/|\*\*\/)/.test(pattern) ? pattern : `**/${pattern.replace(/^\.\//, "")}`),
    true,
  );

/** A file that is not always sent has an entry in an index, by which the model can ask for it. */
function loadPathFile(context: AgentContext, file: TextFile): Loaded {
  const written = looseFields(file).get("applyTo");
  const problems = written ? listedScope(file, written) : foreignScopes(file);
  const scope = problems.length ? undefined : written;
  if (scope?.patterns.some(isCatchAll)) return { sources: [bodySource(context, file)] };
  const entry = entrySource(file, context.tree.show(file.path), { kind: "instructions" });
  return {
    sources: scope ? [entry, bodySource(context, file, triggerOf(context, scope))] : [entry],
    problems,
    unchecked: uncheckedFields(file, scope),
  };
}

function loadClaudeRule(context: AgentContext, file: TextFile): Loaded {
  const scope = looseFields(file).get("paths");
  const trigger = scope && !scope.patterns.some(isCatchAll) ? triggerOf(context, scope) : undefined;
  return { sources: [bodySource(context, file, trigger)], unchecked: uncheckedFields(file, scope) };
}

/** The default folders, and those that the settings add or turn off. */
function ruleFolders({ tree }: AgentContext): string[] {
  const chosen = editorSetting(tree, "chat.instructionsFilesLocations")?.entries ?? [];
  const folders = new Map([INSTRUCTIONS_FOLDER, CLAUDE_RULES_FOLDER].map((name) => [child(tree.root, name), true]));
  for (const [written, isOn] of chosen)
    folders.set(resolveWritten(written, tree.root, tree.home), isOn.boolean === true);
  return [...folders].flatMap(([folder, isOn]) => (isOn ? folder : []));
}

export function loadRules(context: AgentContext): Loaded {
  const { tree } = context;
  const entered = new Set<string>();
  const parts = ruleFolders(context).flatMap((folder): Loaded[] => {
    if (!tree.mayLookAt(folder)) return [{ notCounted: [tree.show(folder)] }];
    const paths = filesUnder(tree, folder, entered).filter((path) => path.endsWith(".md"));
    if (folder.endsWith(`/${CLAUDE_RULES_FOLDER}`))
      return readAll(tree, paths).map((file) => loadClaudeRule(context, file));
    const rules = readAll(
      tree,
      paths.filter((path) => path.endsWith(INSTRUCTIONS_ENDING)),
    );
    return rules.map((file) => loadPathFile(context, file));
  });
  return merged(parts);
}
