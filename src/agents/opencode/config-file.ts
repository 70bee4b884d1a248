import { TextFile } from "../../files/text-file.ts";
import { uncheckedBy } from "../../parse/bounds.ts";
import { jsonExcess, LENIENT_JSON, parseJson } from "../../parse/json.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { AgentContext } from "../shared/agent.ts";
import type { Loaded } from "../shared/loaded.ts";
import { unparsed, utf16ConfigProblem } from "../shared/problems.ts";
import { checkFile } from "./config-checks.ts";
import { OPENCODE } from "./data.ts";
import { fill, missingFiles } from "./placeholders.ts";
import { settle, tableOf, translate } from "./translate.ts";

export type Layer = Loaded & { node?: ConfigNode };

const STRING_COMMENT_OR_PLACEHOLDER = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|\/\/.*|(\{(?:env|file):[^}\n]{1,1000}\})/g;

function withoutNulls(node: ConfigNode): ConfigNode {
  if (node.type !== "object") return node;
  const kept = node.entries.filter(([, value]) => value.type !== "null");
  return tableOf(
    node,
    kept.map(([key, value]) => [key, withoutNulls(value)]),
  );
}

/** Placeholders in strings stay as written until a value is used. One outside a string is part of the syntax. */
export function parseLayer({ tree, env }: AgentContext, file: TextFile): Layer {
  if (file.text.replace(/^\uFEFF/, "") === "") return {};
  if (file.isUtf16) return { problems: [utf16ConfigProblem(OPENCODE, file)] };
  const excess = jsonExcess(file);
  if (excess) return { unchecked: uncheckedBy(excess.fault) };
  let hasUnknowns = false;
  const text = file.text.replace(STRING_COMMENT_OR_PLACEHOLDER, (match, placeholder?: string) => {
    if (!placeholder) return match;
    const value = fill(tree, file, placeholder, env);
    const isUnknown = value === "" && !tree.seesOutside;
    hasUnknowns ||= isUnknown;
    return (isUnknown ? "null" : value).padEnd(match.length);
  });
  const { node, fault } = parseJson(text === file.text ? file : new TextFile(file.path, text), LENIENT_JSON);
  if (fault) return hasUnknowns && !fault.isOurLimit ? {} : unparsed(OPENCODE, fault, "JSON", "stops");
  const written = hasUnknowns ? withoutNulls(node) : node;
  const config = translate(written);
  const problems = [...missingFiles(tree, file), ...checkFile(written, config)];
  return { node: config.type === "object" ? settle(config) : undefined, problems };
}
