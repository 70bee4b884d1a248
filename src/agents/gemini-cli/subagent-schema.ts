import { list, quote } from "../../base/words.ts";
import { type ConfigNode, keyName } from "../../parse/node.ts";
import { allTyped, type ExpectedType, nodesAt, valueType } from "../shared/config-types.ts";
import { isToolName } from "./tools.ts";

/** The frontmatter of a local subagent, from the source of the recorded version. Any other top-level key drops the file. */
const TYPES: Record<string, ExpectedType> = {
  kind: ["local"],
  ...allTyped("string", "name description display_name model"),
  tools: "strings",
  temperature: "number",
  ...allTyped("positive", "max_turns timeout_mins"),
  ...allTyped("object", "mcp_servers mcp_servers.* mcp_servers.*.env mcp_servers.*.headers"),
  ...allTyped("string", "command cwd url http_url tcp description env.* headers.*", "mcp_servers.*."),
  ...allTyped("strings", "args include_tools exclude_tools", "mcp_servers.*."),
  "mcp_servers.*.type": ["sse", "http"],
  "mcp_servers.*.timeout": "number",
  "mcp_servers.*.trust": "boolean",
};

/** Claude Code's names for the tools that Gemini CLI has too. */
const COUNTERPARTS = new Map(
  Object.entries({
    Read: "read_file",
    Grep: "grep_search",
    Glob: "glob",
    LS: "list_directory",
    Bash: "run_shell_command",
    Edit: "replace",
    Write: "write_file",
    WebFetch: "web_fetch",
    WebSearch: "google_web_search",
    TodoWrite: "write_todos",
  }),
);

interface Fault {
  node: ConfigNode;
  because: string;
  fix: string;
}

function* faultsIn(fields: ConfigNode): Generator<Fault> {
  for (const [key, type] of Object.entries(TYPES)) {
    const { holds, words } = valueType(type);
    for (const node of nodesAt(fields, key).filter((each) => !holds(each))) {
      const name = keyName(node.key);
      yield { node, because: `the value of ${name} is not valid`, fix: `Make ${name} ${words}.` };
    }
  }
  const wrong = fields.get("tools")?.items.filter(({ string }) => string !== undefined && !isToolName(string)) ?? [];
  if (wrong[0]) {
    const names = wrong.map(({ string = "" }) => string);
    const swaps = names.flatMap((name) => (COUNTERPARTS.has(name) ? `${COUNTERPARTS.get(name)} for ${name}` : []));
    yield {
      node: wrong[0],
      because: `there is no tool named ${list(
        names.map((name) => quote(name)),
        3,
        "or",
      )}`,
      fix: `List only Gemini CLI's tools, such as ${list(swaps, 3) || "read_file or mcp_SERVER_TOOL"}.`,
    };
  }
  for (const [key, node] of fields.entries.filter(([each]) => !Object.hasOwn(TYPES, each))) {
    const meant = key.replace(/-|(?=[A-Z])/g, "_").toLowerCase();
    const fix = Object.hasOwn(TYPES, meant) ? `Write ${key} as ${meant}.` : `Remove the key ${quote(key)}.`;
    yield { node, because: `its frontmatter has the unknown key ${quote(key)}`, fix };
  }
}

/** The first reason why Gemini CLI drops a subagent, with the steps that mend them all. */
export function subagentFault(fields: ConfigNode): Fault | undefined {
  const faults = [...faultsIn(fields)];
  return faults[0] && { ...faults[0], fix: faults.map(({ fix }) => fix).join(" ") };
}
