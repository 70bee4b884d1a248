import { oncePer } from "../../base/collections.ts";
import { child } from "../../files/paths.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import type { AgentContext } from "../shared/agent.ts";
import { looseFields } from "../shared/loose-fields.ts";
import { type Misplaced, misplacedFiles } from "../shared/misplaced-files.ts";
import { type CodexConfig, loadConfig, trustCaveat } from "./config.ts";

const MISPLACED: Misplaced[] = [
  {
    names: ["mcp.json", ".mcp.json", "config.json", "settings.json"],
    keys: ["mcpServers", "mcp_servers", "model"],
    because: "its settings and servers are read from config.toml",
    remedy: "Write them in .codex/config.toml, with each server under [mcp_servers.NAME].",
  },
];

function addFallback(context: AgentContext, config: CodexConfig): Remedy {
  const name = "project_doc_fallback_filenames";
  const target = config.targetOf(name);
  return {
    text: `Add "CLAUDE.md" to ${name} in ${context.tree.show(target.path)}.`,
    caveat: trustCaveat(context, target),
    edits: [{ ...target, value: [...(config.get(name)?.strings ?? []), "CLAUDE.md"] }],
  };
}

/** Subagents written as other agents want them. One with a TOML file of its name is that file's source. */
function markdownRoles({ tree }: AgentContext): PassedOver[] {
  const folder = child(tree.root, ".codex/agents");
  return tree.list(folder).flatMap(({ name }): PassedOver | [] => {
    const file = name.endsWith(".md") ? tree.read(child(folder, name)) : undefined;
    const proper = name.replace(/\.md$/, ".toml");
    if (!file || !looseFields(file).has("description") || tree.exists(child(folder, proper))) return [];
    const remedy = { text: `Write it as ${proper}, with the keys name, description and developer_instructions.` };
    return { path: file.path, reason: "wrong-place", because: "a subagent must be a TOML file", remedy };
  });
}

/** The files at the root that look meant for Codex, under a name or in a folder that it does not read. */
export const unreadFiles = oncePer((context: AgentContext): PassedOver[] => {
  const { tree } = context;
  const at = (name: string): string => child(tree.root, name);
  const unread = (path: string, because: string, remedy: Remedy): PassedOver[] =>
    tree.isFile(path)
      ? [{ path, reason: "wrong-place", because, remedy, isMeantForThisAgent: tree.isFolder(at(".codex")) }]
      : [];
  const inConfigFolder = unread(at(".codex/AGENTS.md"), "only your home folder's .codex has its AGENTS.md read", {
    text: "Move it to the folder above.",
  });
  const found =
    tree.root === tree.home
      ? []
      : [...inConfigFolder, ...markdownRoles(context), ...misplacedFiles(context, at(".codex"), MISPLACED)];
  if (tree.isFile(at("AGENTS.md")) || tree.isFile(at("AGENTS.override.md"))) return found;
  const miscased = tree.list(tree.root).filter(({ name }) => name.toLowerCase() === "agents.md");
  return [
    ...found,
    ...miscased.flatMap(({ name }) =>
      unread(at(name), "the name must be AGENTS.md on Linux", { text: "Rename it to AGENTS.md." }),
    ),
    ...unread(at("CLAUDE.md"), "it is not named AGENTS.md", addFallback(context, loadConfig(context, tree.root))),
  ];
});
