import { count, list } from "../../base/words.ts";
import type { Facts } from "../shared/facts.ts";
import {
  AGENT_FOLDERS,
  MARKDOWN_FILES,
  MAX_DESCRIPTION,
  MAX_FILE_BYTES,
  MCP_FILE,
  OLD_RULES_FILE,
  RULES_FOLDER,
  SDK_VERSION,
  SKILL_FOLDERS,
} from "./data.ts";

const paths = (names: readonly string[]): string => list(names.map((name) => `\`${name}\``));

export const FACTS: Facts = {
  versions: `Known from the loader in \`@cursor/sdk\` ${SDK_VERSION} and from its documentation. Cursor's server builds the prompt, so we have no recording, and mistakes in its files are reported as warnings at most.`,
  reads:
    `It reads the \`.mdc\` rules in \`${RULES_FOLDER}\`. A rule with \`alwaysApply\` is always sent. Otherwise it is sent for the files in its \`globs\`, or else when the model picks it by its description, or else when you mention it. ` +
    "A rule needs frontmatter, which is read line by line and not as YAML. " +
    `It then reads \`${OLD_RULES_FILE}\`, and ${paths(MARKDOWN_FILES)}. Rules and those three files also load from folders above the root, and from a nested folder for the files under it. ` +
    `Skills come from ${paths(SKILL_FOLDERS)}, subagents from ${paths(AGENT_FOLDERS)}, and MCP servers from \`${MCP_FILE}\`.`,
  limits: [
    { what: `Each of ${paths(MARKDOWN_FILES)}`, value: count(MAX_FILE_BYTES, "byte"), basis: "source" },
    { what: "The description of a rule or skill", value: count(MAX_DESCRIPTION, "character"), basis: "source" },
    { what: "Rules and the skill listing", value: "no cap in the loader", basis: "source" },
    { what: "MCP tools in the base prompt", value: "names only", basis: "docs" },
  ],
  gaps: [
    "Its own prompt, the text around each file, its cache layout and any cut on its server are unknown.",
    "We assume that the editor and the CLI share the SDK's loader, and that other agents' files are switched on, as they are by default.",
    "Team rules, user rules, plugins and files that a rule names with `@` are not counted. Skills with the same name count once.",
    "A server's `envFile` is not read.",
  ],
};
