import { quote } from "../../base/words.ts";
import type { ConfigNode, Parsed } from "../../parse/node.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import { typeProblems } from "../shared/config-types.ts";
import { CONFIG_KEYS, CONFIG_TYPES } from "./config-schema.ts";
import { CODEX } from "./data.ts";

const ROLE_TYPES = {
  ...CONFIG_TYPES,
  name: "string",
  description: "string",
  nickname_candidates: {
    words: "a list of one name or more",
    holds: ({ strings }: ConfigNode) => Boolean(strings?.length),
  },
} as const;

type Fault = Pick<PassedOver, "because" | "line" | "remedy" | "maxSeverity">;

/** Why Codex drops a subagent's file, which is a config with three more keys. Unlike a config, it may have no unknown key. */
export function roleFault({ node, fault }: Parsed, required: readonly string[]): Fault | undefined {
  if (fault) {
    const remedy = fault.isOurLimit ? undefined : { text: `Correct it: ${fault.message}.` };
    return { because: "it is not valid TOML", line: fault.at.line, remedy };
  }
  const [wrong] = typeProblems(CODEX, node, ROLE_TYPES, "discards");
  if (wrong)
    return { because: `the value of ${wrong.subject} is not valid`, line: wrong.at.line, remedy: wrong.remedy };
  const missing = required.find((key) => !node.get(key)?.string?.trim());
  if (missing) return { because: `it has no ${missing}`, remedy: { text: `Add ${missing} above the first table.` } };
  const own = ["name", "description", "nickname_candidates"];
  const [key, unknown] = node.entries.find(([each]) => !CONFIG_KEYS.includes(each) && !own.includes(each)) ?? [];
  if (!key) return undefined;
  // Another version may know the key.
  const remedy = { text: "Remove that key." };
  return { because: `it has the unknown key ${quote(key)}`, line: unknown?.place.line, remedy, maxSeverity: "warning" };
}
