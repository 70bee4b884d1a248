import { oncePer } from "../../base/collections.ts";
import type { TextFile } from "../../files/text-file.ts";
import { type ConfigNode, keyName } from "../../parse/node.ts";
import type { Message, Problem } from "../../prompt/problem.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import type { Loaded } from "../shared/loaded.ts";
import { unparsed } from "../shared/problems.ts";
import { GEMINI } from "./data.ts";
import { parseSettings } from "./home.ts";
import { hookProblems } from "./hooks.ts";
import { schemaProblems } from "./settings-schema.ts";

function ignored(node: ConfigNode, why: string, remedy: Remedy): Problem {
  const subject = keyName(node.key);
  const message: Message = (agents) => [`${subject} has no effect in ${agents}`, why];
  return { kind: "ignored-setting", agent: GEMINI, at: node.place, subject, message, remedy };
}

function* ignoredKeys(settings: ConfigNode): Generator<Problem> {
  const { path } = settings.file;
  const scan = settings.get("context", "discoveryMaxDirs");
  if (scan) {
    yield ignored(scan, "No folders are scanned at the start.", { text: "Remove it." });
  }
  const oldName = settings.get("contextFileName");
  if (oldName && !settings.get("context", "fileName")) {
    yield ignored(oldName, "The names of context files are read from context.fileName alone.", {
      text: "Move the value to context.fileName.",
      edits: [
        { path, key: oldName.key, value: undefined },
        { path, key: ["context", "fileName"], value: oldName.value },
      ],
    });
  }
}

export const checkSettings = oncePer((file: TextFile): Loaded => {
  const { node, fault } = parseSettings(file);
  if (node?.type === "object")
    return { problems: [...ignoredKeys(node), ...schemaProblems(node), ...hookProblems(node.get("hooks"))] };
  return unparsed(GEMINI, fault ?? { at: node.place, message: "the settings must be an object" }, "JSON", "stops");
});
