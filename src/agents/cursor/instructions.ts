import { count } from "../../base/words.ts";
import { child, dirname } from "../../files/paths.ts";
import { allFolders } from "../../files/search.ts";
import type { Source } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import { arrival, distinctFiles, folderTrigger, readAll } from "../shared/editor-rules.ts";
import { foldersWith } from "../shared/folders.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { fileSource } from "../shared/sources.ts";
import { OLD_RULES_FILE, RULES_FOLDER } from "./data.ts";

/** The files at the root, each with what the docs leave open about it. */
const ROOT_FILES: Record<string, string[]> = {
  [OLD_RULES_FILE]: [`that ${OLD_RULES_FILE} still loads`],
  "AGENTS.md": [],
  "CLAUDE.md": ["that CLAUDE.md loads, as in its CLI"],
};

function nestedFiles(context: AgentContext): Source[] {
  const { tree, isOwn } = context;
  const folders = foldersWith(tree, ["AGENTS.md"]).filter((folder) => folder !== tree.root);
  return readAll(
    tree,
    folders.map((folder) => child(folder, "AGENTS.md")),
  ).flatMap((file) => {
    const when = arrival(context, folderTrigger(tree, dirname(file.path)));
    return when.trigger && !isOwn(file.path) ? [] : fileSource(file, when);
  });
}

export function loadInstructions(context: AgentContext): Loaded {
  const { tree, isOwn } = context;
  const names = Object.keys(ROOT_FILES).filter((name) => tree.isFile(child(tree.root, name)));
  const { length: deeper } = allFolders(tree).filter(
    (folder) => folder.endsWith(`/${RULES_FOLDER}`) && folder !== child(tree.root, RULES_FOLDER) && isOwn(folder),
  );
  return merged([
    distinctFiles(
      readAll(
        tree,
        names.map((name) => child(tree.root, name)),
      ),
    ),
    {
      sources: nestedFiles(context),
      assumed: names.flatMap((name) => ROOT_FILES[name] ?? []),
      notCounted: deeper ? [count(deeper, `nested ${RULES_FOLDER} folder`)] : [],
    },
  ]);
}
