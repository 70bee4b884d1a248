import { oncePer } from "../../base/collections.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { child, isWithin } from "../../files/paths.ts";
import { allFolders } from "../../files/search.ts";
import { type TextFile, topOf } from "../../files/text-file.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import { type Misplaced, misplacedFiles } from "../shared/misplaced-files.ts";
import { CLAW_CODE, PROJECT_CONFIGS } from "./data.ts";
import { filesAt } from "./instructions.ts";

function unread(files: readonly TextFile[], because: string, advice: string, more?: Partial<PassedOver>): PassedOver[] {
  return files.map(({ path }) => ({ path, reason: "wrong-place", because, remedy: { text: advice }, ...more }));
}

/** The rule files in all the folders below a folder of rules. */
function filesBelow(tree: FileTree, rules: string): TextFile[] {
  if (!tree.isFolder(rules)) return [];
  const below = allFolders(tree).filter((folder) => folder !== rules && isWithin(folder, rules));
  return below.flatMap((folder) => filesAt(tree, rules, `${folder.slice(rules.length + 1)}/`));
}

function unreadIn(tree: FileTree, folder: string): PassedOver[] {
  const below = (...paths: string[]): TextFile[] => paths.flatMap((path) => filesBelow(tree, child(folder, path)));
  const forClaude = [
    ...filesAt(tree, folder, ".claude/rules/"),
    ...below(".claude/rules"),
    ...filesAt(tree, folder, ".claude/instructions.md"),
  ];
  const noSubfolders = "the subfolders of a rules folder are not searched";
  return [
    ...unread(below(".claw/rules", ".claw/rules.local"), noSubfolders, "Move it up into the rules folder.", {
      isMeantForThisAgent: true,
    }),
    ...unread(below(".cursor/rules", ".crush/rules"), noSubfolders, "", { remedy: undefined, isNormal: true }),
    ...unread(
      [".claw/AGENTS.md", ".claw/CLAW.md"].flatMap((path) => filesAt(tree, folder, path)),
      "the instruction files read in .claw are CLAUDE.md and instructions.md",
      "Move it up one folder, or into .claw/rules.",
      { isMeantForThisAgent: true },
    ),
    ...unread(
      forClaude,
      "the only instruction file read in .claude is CLAUDE.md",
      "Move it to .claw/rules, or link it from there.",
    ),
  ];
}

const MISPLACED: Misplaced = {
  names: ["config.json", "claw.json", "mcp.json", ".mcp.json", "settings.jsonc"],
  keys: ["mcpServers", "model", "permissions", "hooks", "rulesImport"],
  because: "the settings files in .claw are settings.json and settings.local.json",
  remedy: "Move its keys to .claw/settings.json.",
};

export function unreadFiles(context: AgentContext, folders: readonly string[]): PassedOver[] {
  const { tree } = context;
  const personal = folders.includes(tree.home) ? [] : filesAt(tree, tree.home, ".claude/CLAUDE.md");
  return [
    ...folders.flatMap((folder) => unreadIn(tree, folder)),
    ...folders.flatMap((folder) => misplacedFiles(context, child(folder, ".claw"), [MISPLACED])),
    ...unread(
      personal,
      "no instruction file in the home folder is read",
      "Copy what you need into the project's CLAUDE.local.md.",
      { maxSeverity: "info" },
    ),
  ];
}

const missedConfig = oncePer(
  ({ path }: TextFile): Problem => ({
    kind: "ignored-setting",
    agent: CLAW_CODE,
    at: topOf(path),
    maxSeverity: "info",
    message: (agents) => [`This config has no effect on ${agents} when started in a subfolder`],
    remedy: { text: "Start in this config's own folder, or give the subfolder a copy." },
  }),
);

/** The configs above the working directory, unless that has its own. */
export function missedConfigs(tree: FileTree, folders: readonly string[]): Problem[] {
  const configs = folders.map((folder) => PROJECT_CONFIGS.flatMap((name) => tree.read(child(folder, name)) ?? []));
  return configs.at(-1)?.length ? [] : configs.flat().map(missedConfig);
}
