import { oncePer } from "../../base/collections.ts";
import { child } from "../../files/paths.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";

/** The files at the root that look meant for Codex, under a name or in a folder that it does not read. */
export const unreadFiles = oncePer(({ tree }: AgentContext): PassedOver[] => {
  const at = (name: string): string => child(tree.root, name);
  const unread = (path: string, because: string, text: string): PassedOver[] =>
    tree.isFile(path)
      ? [{ path, reason: "wrong-place", because, remedy: { text }, isMeantForThisAgent: tree.isFolder(at(".codex")) }]
      : [];
  const inConfigFolder = unread(
    at(".codex/AGENTS.md"),
    "only your home folder's .codex has its AGENTS.md read",
    "Move it to the folder above.",
  );
  const found = tree.root === tree.home ? [] : inConfigFolder;
  if (tree.isFile(at("AGENTS.md")) || tree.isFile(at("AGENTS.override.md"))) return found;
  const miscased = tree.list(tree.root).filter(({ name }) => name.toLowerCase() === "agents.md");
  return [
    ...found,
    ...miscased.flatMap(({ name }) =>
      unread(at(name), "the name must be AGENTS.md on Linux", "Rename it to AGENTS.md."),
    ),
    ...unread(
      at("CLAUDE.md"),
      "it is not named AGENTS.md",
      'Link AGENTS.md to it, or add "CLAUDE.md" to project_doc_fallback_filenames.',
    ),
  ];
});
