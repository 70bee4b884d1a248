import type { FileTree } from "../../files/file-tree.ts";
import { dirname, resolveWritten } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { Environment } from "../../prompt/server.ts";
import type { AgentContext } from "../shared/agent.ts";
import { OPENCODE } from "./data.ts";

export const FILE_PLACEHOLDER = /\{file:([^}]+)\}/g;

export const hasPlaceholder = (text: string): boolean => /\{(?:env|file):[^}]+\}/.test(text);

export const fillVariables = (text: string, env: Environment): string =>
  text.replace(/\{env:([^}]+)\}/g, (_, name: string) => env[name] ?? "");

export function referencedPath(tree: FileTree, config: TextFile, written: string): string {
  return resolveWritten(written, dirname(config.path), tree.home);
}

export function fill(tree: FileTree, config: TextFile, text: string, env: Environment): string {
  const contentOf = (_: string, written: string): string =>
    tree.read(referencedPath(tree, config, written))?.text.trim() ?? "";
  return fillVariables(text, env).replace(FILE_PLACEHOLDER, contentOf);
}

/** A string as OpenCode sees it. Placeholders work in JSON files only. */
export function textOf({ tree, env }: AgentContext, node: ConfigNode | undefined): string | undefined {
  if (node?.string === undefined || node.file.path.endsWith(".md")) return node?.string;
  return fill(tree, node.file, node.string, env);
}

export function missingFiles(tree: FileTree, file: TextFile): Problem[] {
  return [...file.text.matchAll(FILE_PLACEHOLDER)].flatMap(({ 1: written = "", index }): Problem[] => {
    const [at, path] = [file.placeAt(index), referencedPath(tree, file, written)];
    const line = file.line(at.line).trimStart();
    if (line.startsWith("//") || written.includes("{env:")) return [];
    if (!tree.mayLookAt(path) || tree.isFile(path) || tree.refused.has(path)) return [];
    return [
      {
        kind: "invalid-config",
        agent: OPENCODE,
        at,
        subject: written,
        message: (agents) => [`${tree.show(path)} is missing, which stops ${agents} from starting`],
        remedy: { text: "Create the file, or correct the path. It is relative to this config file." },
        // A file that holds a key is often one that each user is meant to create.
        maxSeverity: /"(?:prompt|system|template)"/.test(line) ? undefined : "warning",
      },
    ];
  });
}
