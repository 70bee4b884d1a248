import { oncePer } from "../../base/collections.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { child } from "../../files/paths.ts";

const COMMAND = /(?:^|[\s/])gemini(?:-cli\S*)?\s/;
const PROMPT_FLAG = /\s(?:-p|--prompt)[\s=]/;
const APPROVAL_FLAG = /\s(?:-y|--yolo|--approval-mode|--allowed-[\w-]+|--policy)\b/;

function runsUnapproved(line: string): boolean {
  return !/^\s*#/.test(line) && COMMAND.test(line) && PROMPT_FLAG.test(line) && !APPROVAL_FLAG.test(line);
}

/** A GitHub workflow that runs Gemini CLI headless, with no flag that could approve a tool. */
export const headlessWorkflow = oncePer((tree: FileTree): string | undefined => {
  const folder = child(tree.root, ".github/workflows");
  const paths = tree.list(folder).map(({ name }) => child(folder, name));
  return paths.find((path) => {
    const text = /\.ya?ml$/.test(path) ? (tree.read(path)?.text ?? "") : "";
    return text
      .replace(/\\\r?\n/g, " ")
      .split("\n")
      .some(runsUnapproved);
  });
});
