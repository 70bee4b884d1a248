import { unique } from "../../../base/collections.ts";
import { child } from "../../../files/paths.ts";
import type { AgentContext } from "../../shared/agent.ts";
import { distinctFiles } from "../../shared/editor-rules.ts";
import { readAll } from "../../shared/file-lists.ts";
import { type Loaded, merged } from "../../shared/loaded.ts";
import { CLAUDE_FILES, MAIN_FILE } from "../data.ts";
import { editorSetting } from "./config.ts";

/** The files that go into every chat: Copilot's own, and those of other agents unless a setting turns them off. */
export function loadInstructions({ tree }: AgentContext): Loaded {
  const atRoot = (name: string): string => child(tree.root, name);
  const switches = {
    "chat.useAgentsMdFile": [atRoot("AGENTS.md")],
    "chat.useClaudeMdFile": unique([...CLAUDE_FILES.map(atRoot), child(tree.home, ".claude/CLAUDE.md")]),
  };
  const sent = readAll(tree, [atRoot(MAIN_FILE)]);
  const parts: Loaded[] = [];
  for (const [name, paths] of Object.entries(switches)) {
    const files = readAll(tree, paths);
    if (editorSetting(tree, name)?.boolean !== false) sent.push(...files);
    else
      parts.push({
        passedOver: files.map(({ path }) => ({
          path,
          reason: "disabled",
          because: `${name} is false`,
          isNormal: true,
        })),
      });
  }
  const extras = {
    "chat.useNestedAgentsMdFiles": "the list of nested AGENTS.md files",
    "chat.includeReferencedInstructions": "files behind Markdown links",
  };
  const notCounted = Object.entries(extras).flatMap(([name, what]) => (editorSetting(tree, name)?.boolean ? what : []));
  return merged([distinctFiles(sent), ...parts, { notCounted }]);
}
