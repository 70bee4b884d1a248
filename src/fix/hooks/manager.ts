import type { FileTree } from "../../files/file-tree.ts";
import { child } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { LENIENT_JSON, parseJson } from "../../parse/json.ts";
import type { SyntaxFault } from "../../parse/node.ts";

/** A file's new text, or else a clause that says why the hook cannot be added. */
export type Addition = { text: string } | { refusal: string };

/** A program that runs a repository's git hooks. */
export interface HookManager {
  /** The file that takes the hook, from the root. Undefined if the repository does not use this manager. */
  fileIn(tree: FileTree): string | undefined;
  hasHook(file: TextFile): boolean;
  withHook(file: TextFile): Addition;
  /** What to tell a user whose file we leave alone. */
  byHand: string;
  nextSteps(tree: FileTree): string;
}

/** It takes no list of files, since a change to one file can cut another. `--no` keeps npx from installing anything. */
export const COMMAND = "npx --no -- agent-budget lint --staged --quiet";

/** Whether a line that is not a comment runs our check. */
export function runsCommand(text: string): boolean {
  return /^(?![ \t]*\/\/)[^#\n]*\bagent-budget(?:@\S+)? +(?:lint|--staged)\b/m.test(text);
}

export function firstExisting(tree: FileTree, names: readonly string[]): string | undefined {
  return names.find((name) => tree.exists(child(tree.root, name)) || tree.isLink(child(tree.root, name)));
}

export function dependsOn(tree: FileTree, name: string): boolean {
  const file = tree.read(child(tree.root, "package.json"));
  const manifest = file && parseJson(file, LENIENT_JSON).node;
  return ["devDependencies", "dependencies"].some((key) => manifest?.get(key, name));
}

/** The next steps for a manager that runs `COMMAND`. `install` turns that manager's hooks on. */
export function stepsWith(tree: FileTree, install: string): string {
  const missing = dependsOn(tree, "agent-budget")
    ? ""
    : "Add agent-budget as a dev dependency, or the hook will fail. ";
  return `${missing}Run "${install}" to turn the hook on.`;
}

export function notYaml({ isOurLimit, message, at }: SyntaxFault): Addition {
  return { refusal: isOurLimit ? message : `line ${at.line} is not valid YAML` };
}

/** The text with these lines at an offset that starts a line or ends the text, and with the text's own line ends. */
export function withLines(text: string, offset: number, lines: string): string {
  const before = text.slice(0, offset);
  const added = /(?:^\uFEFF?|\n)$/.test(before) ? lines : `\n${lines}`;
  return before + added.replaceAll("\n", text.includes("\r\n") ? "\r\n" : "\n") + text.slice(offset);
}

export const indented = (lines: string, indent: string): string => lines.replace(/^(?=.)/gm, indent);
