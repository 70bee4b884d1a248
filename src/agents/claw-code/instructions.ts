import { oncePer, unique } from "../../base/collections.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { basename, child, dirname } from "../../files/paths.ts";
import { allFolders } from "../../files/search.ts";
import { type TextFile, topOf } from "../../files/text-file.ts";
import { frontmatterOf } from "../../parse/frontmatter.ts";
import type { Message, Problem } from "../../prompt/problem.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import { foldersWith } from "../shared/folders.ts";
import type { Loaded } from "../shared/loaded.ts";
import { unfollowedImports } from "../shared/unfollowed-imports.ts";
import { spendBudget } from "./budget.ts";
import { type ClawConfig, importsRulesOf } from "./config.ts";
import { CLAW_CODE, IMPORTED_PATHS, OWN_PATHS } from "./data.ts";
import { fingerprintOf, trimmed } from "./text.ts";

/** The files with text at one of the paths in our data. A folder of rules is not searched further down. */
export function filesAt(tree: FileTree, folder: string, path: string): TextFile[] {
  const place = child(folder, path.replace(/\/$/, ""));
  const isRule = (name: string): boolean => /.\.(?:md|mdc|txt)$/i.test(name);
  const names = tree
    .list(place)
    .map(({ name }) => name)
    .filter(isRule)
    .sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
  const paths = path.endsWith("/") ? names.map((name) => child(place, name)) : [place];
  return paths.flatMap((each) => tree.read(each) ?? []).filter((file) => trimmed(file).text !== "");
}

export function startFolders({ tree }: AgentContext): string[] {
  const paths = [...OWN_PATHS, ...Object.values(IMPORTED_PATHS).flat()];
  const firstParts = paths.map((path) => path.replace(/\/.*/, ""));
  const isToolFolder = (folder: string): boolean => firstParts.includes(basename(folder));
  const candidates = unique([
    ...foldersWith(tree, firstParts),
    ...allFolders(tree)
      .filter(isToolFolder)
      .map((folder) => dirname(folder)),
  ]);
  return candidates.filter(
    (folder) => !isToolFolder(folder) && paths.some((path) => filesAt(tree, folder, path).length),
  );
}

const encodingProblem = oncePer((file: TextFile): Problem[] => {
  if (file.isUtf8) return [];
  const at = file.placeAt(Math.max(0, file.text.indexOf("\uFFFD")));
  const message: Message = (agents) => [`This file is not valid UTF-8, which stops ${agents} from starting`];
  return [{ kind: "invalid-config", agent: CLAW_CODE, at, message, remedy: { text: "Save it as UTF-8." } }];
});

const scopeProblem = oncePer((file: TextFile): Problem[] => {
  const header = frontmatterOf(file)?.source ?? "";
  // Cursor's globs are often not valid YAML, so the text decides.
  const [, key, patterns = ""] = /^(globs|paths|applyTo):(.*(?:\r?\n *- .*)*)/m.exec(header) ?? [];
  if (!/\w/.test(patterns) || patterns.trim() === "null" || /^alwaysApply: *true/m.test(header)) return [];
  const text = file.path.includes("/.claw/")
    ? "Move the text to an AGENTS.md in the folder that it is about."
    : 'Set rulesImport to "none" in .claw/settings.json, or to a list without this tool.';
  const message: Message = (agents) => [
    `This rule goes into every request from ${agents}`,
    `Frontmatter arrives as plain text, so "${key}" scopes nothing.`,
  ];
  return [{ kind: "unscoped-rule", agent: CLAW_CODE, at: topOf(file.path), message, remedy: { text } }];
});

/** `folders` run from the git root down to the working directory. No name hides another. */
export function loadInstructions(context: AgentContext, config: ClawConfig, folders: readonly string[]): Loaded {
  const { tree } = context;
  const tools = Object.entries(IMPORTED_PATHS);
  const found = (paths: readonly string[]): TextFile[] =>
    folders.flatMap((folder) => paths.flatMap((path) => filesAt(tree, folder, path)));
  const turnedOff = tools.flatMap(([tool, paths]) => (importsRulesOf(tool, config) ? [] : paths));
  const files = found([
    ...OWN_PATHS,
    ...tools.flatMap(([, paths]) => paths).filter((path) => !turnedOff.includes(path)),
  ]);
  const passedOver = found(turnedOff).map(
    ({ path }): PassedOver => ({ path, reason: "disabled", because: "rulesImport leaves it out", isNormal: true }),
  );

  const firstOf = new Map<string, TextFile>();
  for (const file of files) {
    const by = firstOf.get(fingerprintOf(file))?.path;
    if (by)
      passedOver.push({
        path: file.path,
        reason: "shadowed",
        by,
        because: `${tree.show(by)} has the same text`,
        isNormal: true,
      });
    else firstOf.set(fingerprintOf(file), file);
  }
  const { sources = [], budgets } = spendBudget(context, [...firstOf.values()]);
  const problems = [
    ...files.flatMap(encodingProblem),
    ...sources.flatMap(({ file, text }) => (file && text ? scopeProblem(file) : [])),
    ...unfollowedImports(tree, CLAW_CODE, sources),
  ];
  return { sources, budgets, passedOver, problems };
}
