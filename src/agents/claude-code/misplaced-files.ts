import { child, dirname } from "../../files/paths.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import type { Loaded } from "../shared/loaded.ts";
import { type Misplaced, misplacedFiles } from "../shared/misplaced-files.ts";
import { markdownFiles } from "./folders.ts";
import { parseClaudeFrontmatter } from "./instructions/index.ts";
import { oncePerPaths } from "./setup.ts";

const SERVERS: Misplaced = {
  names: [".mcp.json", "mcp.json"],
  keys: ["mcpServers"],
  because: "a project's MCP servers are read only from .mcp.json, beside the .claude folder",
  remedy: "Move them there, unless you pass this file with --mcp-config.",
};
const HOOKS: Misplaced = {
  names: ["hooks.json", "hooks/hooks.json"],
  keys: ["hooks", "PreToolUse", "PostToolUse", "SessionStart", "Stop"],
  because: "only a plugin has a file of hooks",
  remedy: 'Move them under "hooks" in .claude/settings.json.',
};
const SETTINGS: Misplaced = {
  names: ["settings.jsonc", "setting.json", "config.json"],
  keys: ["permissions", "hooks", "outputStyle", "enabledPlugins"],
  because: "settings are read only from settings.json and settings.local.json",
  remedy: "Move them to .claude/settings.json, without any comments.",
};

/** Other agents' names for a folder, each with the one that is read. */
const FOLDERS = { agent: "agents", subagents: "agents", command: "commands", "output-style": "output-styles" };

/** Takes the project's `.claude` folders. Finds what is written for Claude Code, under a name that it does not read. */
export const misplacedInProject = oncePerPaths(({ context, config }, folders): Loaded => {
  const { tree, isOwn } = context;
  // Beside the file that is read, a second one is a template or another program's.
  const kindsIn = (folder: string): Misplaced[] => [
    ...(tree.isFile(child(dirname(folder), ".mcp.json")) ? [] : [SERVERS]),
    ...(config.get("hooks") || tree.exists(child(folder, ".claude-plugin")) ? [] : [HOOKS]),
    ...(tree.isFile(child(folder, "settings.json")) ? [] : [SETTINGS]),
  ];
  const inWrongFolder = (folder: string): PassedOver[] =>
    Object.entries(FOLDERS)
      .filter(([wrong, right]) => tree.isFolder(child(folder, wrong)) && !tree.exists(child(folder, right)))
      .flatMap(([wrong, right]) =>
        markdownFiles(tree, child(folder, wrong))
          .flatMap((path) => tree.read(path) ?? [])
          .filter((file) => isOwn(file.path))
          // A command needs no frontmatter.
          .filter((file) => right === "commands" || parseClaudeFrontmatter(file).fields?.get("description"))
          .map(({ path }) => ({
            path,
            reason: "wrong-place",
            because: `the folder that is read is .claude/${right}`,
            remedy: { text: `Rename .claude/${wrong} to .claude/${right}.` },
            isMeantForThisAgent: true,
            maxSeverity: "warning",
          })),
      );
  return {
    passedOver: folders.flatMap((folder) => [
      ...misplacedFiles(context, folder, kindsIn(folder)),
      ...inWrongFolder(folder),
    ]),
  };
});
