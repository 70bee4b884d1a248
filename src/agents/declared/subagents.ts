import { basename, child } from "../../files/paths.ts";
import { isCompanion } from "../shared/editor-rules.ts";
import { loadOffers, type Offer } from "../shared/editor-skills.ts";
import type { Loaded } from "../shared/loaded.ts";
import { looseFields } from "../shared/loose-fields.ts";
import type { Start } from "./declaration.ts";

export function listSubagents({ agent, context }: Start, folders: readonly string[], needsDescription = false): Loaded {
  const { tree } = context;
  const entries = folders
    .map((name) => child(tree.root, name))
    .flatMap((folder) => tree.list(folder).map(({ name }) => child(folder, name)));
  const offers = entries.flatMap((entry): Offer | [] => {
    const path = tree.isFolder(entry) ? child(entry, "agent.md") : entry;
    const file = path.endsWith(".md") && !isCompanion(path, []) ? tree.read(path) : undefined;
    if (!file) return [];
    const name = looseFields(file).get("name")?.text ?? basename(entry, ".md");
    return { file, kind: "subagent", name, isNative: needsDescription };
  });
  return loadOffers(agent, context, offers);
}
