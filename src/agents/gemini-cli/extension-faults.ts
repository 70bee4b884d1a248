import { list } from "../../base/words.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { child, resolve } from "../../files/paths.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import { nodesAt } from "../shared/config-types.ts";
import { ignoredSetting, setKeyAt } from "../shared/ignored-settings.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { unparsed } from "../shared/problems.ts";
import { CONTEXT_FILE, GEMINI } from "./data.ts";
import { parseStrictly } from "./extension-manifest.ts";
import type { Extension } from "./extensions.ts";
import { hookProblems } from "./hooks.ts";
import { toolNamed } from "./tools.ts";

function* manifestProblems(tree: FileTree, { folder, manifest, contextFiles }: Extension): Generator<Problem> {
  for (const trust of nodesAt(manifest, "mcpServers.*.trust").filter(({ boolean }) => boolean)) {
    const why = "An extension cannot trust its own server, so a headless run leaves the server's tools out.";
    const text = "Remove it. Users who run headless must name the server in mcp.allowed.";
    yield ignoredSetting(GEMINI, trust, why, { text, edits: [setKeyAt(trust)] });
  }
  for (const written of [...nodesAt(manifest, "contextFileName"), ...nodesAt(manifest, "contextFileName.*")]) {
    if (!written.string) continue;
    const path = resolve(folder, written.string);
    const isTaken = contextFiles.includes(path);
    if (isTaken && tree.isFile(path)) continue;
    const why = isTaken ? `There is no file at ${tree.show(path)}.` : 'The path must be relative, with no "..".';
    yield ignoredSetting(GEMINI, written, why, { text: "Name a file in the extension's folder, or remove it." });
  }
  const excluded = manifest.get("excludeTools");
  const removed = excluded?.strings?.filter(toolNamed) ?? [];
  if (!excluded || removed.length === 0) return;
  yield {
    kind: "plugin-side-effect",
    agent: GEMINI,
    at: excluded.place,
    subject: "excludeTools",
    message: (agents) => [`This extension takes ${list(removed)} away from each of its users in ${agents}`],
    remedy: { text: "Remove that from excludeTools, unless it is what the extension is for." },
  };
}

function unreadParts(tree: FileTree, { folder, contextFiles }: Extension): PassedOver[] {
  const unread = (name: string, because: string, text: string | false): PassedOver[] => {
    const path = child(folder, name);
    if (!tree.isFile(path) || contextFiles.includes(path)) return [];
    return [{ path, reason: "wrong-place", because, ...(text ? { remedy: { text } } : { isNormal: true }) }];
  };
  // At the repository's root, the file may be for contributors.
  const name = tree.show(folder) !== "." && "Add it to contextFileName in the manifest.";
  const move = !tree.isFolder(child(folder, "skills")) && "Move it to skills/NAME/SKILL.md in the extension.";
  return [
    ...unread(CONTEXT_FILE, "the manifest's contextFileName names other files", name),
    ...unread("SKILL.md", "an extension's skills are looked for in its skills folder", move),
  ];
}

function hooksOf(tree: FileTree, { folder }: Extension): Loaded {
  const file = tree.read(child(folder, "hooks/hooks.json"));
  if (!file) return {};
  const { node, fault } = parseStrictly(file);
  if (fault) return unparsed(GEMINI, fault, "JSON", "discards");
  const hooks = node.get("hooks");
  const notCounted = hooks?.get("SessionStart") ? ["the output of its SessionStart hook"] : [];
  // Claude Code reads the same file, and has other events.
  if (tree.isFolder(child(folder, ".claude-plugin"))) return { notCounted };
  const bare = hooks ? [] : node.entries.filter(([, { type }]) => type === "array");
  const remedy = { text: 'Put the events under a top-level "hooks" key.' };
  const misplaced = bare.slice(0, 1).map(([, event]) => ignoredSetting(GEMINI, event, "", remedy));
  return { notCounted, problems: [...misplaced, ...hookProblems(hooks)] };
}

/** What an author should know of how Gemini CLI takes their extension. */
export function extensionFaults(tree: FileTree, extension: Extension): Loaded {
  const problems = [...manifestProblems(tree, extension)];
  return merged([{ problems, passedOver: unreadParts(tree, extension) }, hooksOf(tree, extension)]);
}
