import { basename, child, resolveWritten } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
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
import { looseFields, uncheckedFields } from "../shared/loose-fields.ts";
import { rewriting } from "../shared/text-edits.ts";
import { topLevelGlobs } from "../shared/top-level-globs.ts";
import { editorSetting } from "./config.ts";
import { CLAUDE_RULES_FOLDER, COPILOT, INSTRUCTIONS_ENDING, INSTRUCTIONS_FOLDER, MAIN_FILE } from "./data.ts";

/** Other agents' spellings of `applyTo`. */
function foreignScopes(file: TextFile): Problem[] {
  const fields = [...looseFields(file)].filter(([key]) => /^(?:globs|paths|apply[-_]?to)$/i.test(key));
  return fields.map(([key, { at }]) => ({
    kind: "ignored-setting",
    agent: COPILOT,
    at,
    subject: key,
    message: (agents) => [
      `${key} does not make ${agents} attach this file`,
      `Only applyTo names the files that it is for.`,
    ],
    remedy: { text: `Rename ${key} to applyTo.`, edits: rewriting(file, at, key, "applyTo") },
  }));
}

function loadPathFile(context: AgentContext, file: TextFile): Loaded {
  const fields = looseFields(file);
  const scope = fields.get("applyTo");
  if (scope && coversAll(scope.patterns)) return { sources: [bodySource(context, file)] };
  const name = fields.get("name")?.text ?? basename(file.path, INSTRUCTIONS_ENDING);
  const entry = fields.has("description") ? [entrySource(file, name, { kind: "instructions" })] : [];
  if (scope) {
    return {
      sources: [...entry, bodySource(context, file, patternTrigger(context.tree, scope))],
      unchecked: uncheckedFields(file, scope),
      problems: topLevelGlobs(COPILOT, context.tree, scope),
    };
  }
  return {
    sources: entry.length ? entry : [bodySource(context, file, { when: "you attach it to a chat" })],
    problems: foreignScopes(file),
    unchecked: uncheckedFields(file),
  };
}

function loadClaudeRule(context: AgentContext, file: TextFile): Loaded {
  const scope = looseFields(file).get("paths");
  const trigger = scope && !coversAll(scope.patterns) ? patternTrigger(context.tree, scope) : undefined;
  return { sources: [bodySource(context, file, trigger)], unchecked: uncheckedFields(file, scope) };
}

function misnamed(file: TextFile, pointers: readonly TextFile[]): PassedOver {
  const { path } = file;
  const hasScope = looseFields(file).has("applyTo");
  const name = basename(path).replace(/(?:[-_.]instructions?)?\.md$/, INSTRUCTIONS_ENDING);
  const text = `Rename it to ${name}${hasScope ? "" : ", and give it applyTo"}.`;
  return {
    path,
    reason: "wrong-place",
    because: `its name does not end in ${INSTRUCTIONS_ENDING}`,
    remedy: hasScope || !isCompanion(path, pointers) ? { text } : undefined,
    isMeantForThisAgent: hasScope,
  };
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
    const loaded = rules.map((file) => loadPathFile(context, file));
    // A folder that the user added, such as docs, holds other pages by right.
    if (folder !== child(tree.root, INSTRUCTIONS_FOLDER)) return loaded;
    const pointers = [
      ...rules,
      ...readAll(
        tree,
        [MAIN_FILE, "AGENTS.md"].map((name) => child(tree.root, name)),
      ),
    ];
    const others = readAll(
      tree,
      paths.filter((path) => !path.endsWith(INSTRUCTIONS_ENDING)),
    );
    return [...loaded, { passedOver: others.map((file) => misnamed(file, pointers)) }];
  });
  return merged(parts);
}
