import { oncePer } from "../../base/collections.ts";
import { basename, dirname } from "../../files/paths.ts";
import { findNamed } from "../../files/search.ts";
import { type Place, type TextFile, topOf } from "../../files/text-file.ts";
import { uncheckedBy } from "../../parse/bounds.ts";
import { parseJson, STRICT_JSON } from "../../parse/json.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Installable } from "../../prompt/plugin.ts";
import type { Message } from "../../prompt/problem.ts";
import type { AgentContext } from "../shared/agent.ts";
import type { Loaded } from "../shared/loaded.ts";
import { EXTENSION_MANIFEST, GEMINI } from "./data.ts";

export const parseStrictly = oncePer((file: TextFile) => parseJson(file, STRICT_JSON));

function lost(at: Place, fault: string, text: string): Loaded {
  const message: Message = (agents) => [`${fault} makes ${agents} drop the whole extension`];
  return { problems: [{ kind: "invalid-config", agent: GEMINI, at, subject: "manifest", message, remedy: { text } }] };
}

/** The manifest, or why Gemini CLI drops its extension. */
export const readManifest = oncePer((file: TextFile): Loaded & { node?: ConfigNode } => {
  const { node, fault } = parseStrictly(file);
  if (fault?.isOurLimit) return { unchecked: uncheckedBy(fault) };
  if (fault) return lost(fault.at, "Invalid JSON", `Correct it: ${fault.message}.`);
  const missing = ["name", "version"].find((key) => !node.get(key)?.content);
  if (missing) return lost(node.nearest(missing).place, `A missing ${missing}`, `Give the manifest a "${missing}".`);
  const name = node.nearest("name");
  if (/^[a-z\d-]+$/i.test(String(name.value))) return { node };
  return lost(name.place, "This name", "Use only letters, digits and dashes in it.");
});

export function installables({ tree }: AgentContext): Installable[] {
  // One in a project's .gemini folder is meant to load in place, and is reported as unread.
  const paths = findNamed(tree, [EXTENSION_MANIFEST]).filter(
    (path) => !tree.show(path).includes(".gemini/extensions/"),
  );
  return paths.map((path) => {
    const [file, root] = [tree.read(path), dirname(path)];
    const name = (file && parseStrictly(file).node?.get("name")?.string) || basename(root);
    return { kind: "plugin", name, root, at: topOf(path), isMeantForAgent: true };
  });
}
