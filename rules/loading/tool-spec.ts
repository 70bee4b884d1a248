import { quote } from "../../src/base/words.ts";
import { defineRule, type Observation } from "../../src/findings/rule.ts";
import type { ListedTool } from "../../src/manifests/manifest.ts";
import type { ToolHabits } from "../../src/prompt/tool-habits.ts";
import { whatAgentsDo } from "../shared/tool-habits.ts";

// Both are from the MCP specification, under "Tool Names".
const ODD_CHARACTERS = /[^\w.-]/g;
const LONGEST_NAME = 128;

function* nameFaults({ name, nameAt }: ListedTool, habits: readonly ToolHabits[]): Iterable<Observation> {
  const isOdd = name.search(ODD_CHARACTERS) !== -1;
  if (!isOdd && name.length <= LONGEST_NAME) return;
  const renamed = ({ replacement }: ToolHabits): string =>
    `the model sees it as ${quote(name.replace(/[^\w-]/g, replacement))}`;
  yield {
    at: nameAt,
    in: [],
    subject: `name ${name}`,
    message: () =>
      isOdd
        ? [
            `The tool name ${quote(name)} has characters that the MCP specification advises against`,
            whatAgentsDo(habits, renamed),
          ]
        : [`The tool name ${quote(name)} is longer than the MCP specification advises`],
    remedies: [{ text: `Name it with at most ${LONGEST_NAME} ASCII letters, digits, underscores and hyphens.` }],
  };
}

function* descriptionFaults(
  { name, nameAt, description }: ListedTool,
  habits: readonly ToolHabits[],
): Iterable<Observation> {
  if (description?.trim()) return;
  const sent = ({ fillsDescription }: ToolHabits): string =>
    fillsDescription
      ? "the server's name and command line are sent in its place"
      : "the model has only the name and schema to go by";
  yield {
    at: nameAt,
    in: [],
    subject: `description ${name}`,
    message: () => [`The tool ${quote(name)} has no description`, whatAgentsDo(habits, sent)],
    remedies: [{ text: "Say in a sentence what it does and when to use it." }],
  };
}

export default defineRule({
  id: "tool-spec",
  group: "loading",
  severity: "warning",
  summary: "A tool in an MCP manifest has a name that agents rewrite, or no description",
  options: {},
  *check({ manifests, toolHabits }) {
    const habits = [...toolHabits.values()];
    for (const { kind, list } of manifests)
      for (const tool of list?.tools ?? []) {
        // A tool without a name makes the manifest invalid, which another rule reports.
        if (!tool.name) continue;
        // A bundle's own list is for people to read. Agents ask the running server.
        if (kind === "mcpb" && !tool.inputSchema) continue;
        yield* nameFaults(tool, habits);
        yield* descriptionFaults(tool, habits);
      }
  },
});
