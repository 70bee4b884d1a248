import { list } from "../../base/words.ts";
import { DOCS_VERSION } from "../shared/documented.ts";
import type { Facts } from "../shared/facts.ts";
import { MCP_FILE, OLD_RULES_FILE, RULES_FOLDER, SKILL_FOLDERS } from "./data.ts";

export const FACTS: Facts = {
  versions: `Known from its documentation alone (\`${DOCS_VERSION}\`), with no recording, so its mistakes are warnings at most.`,
  reads:
    `The \`.mdc\` rules in \`${RULES_FOLDER}\`: always with \`alwaysApply\`, else for the files in \`globs\`, else by their description, else when mentioned. ` +
    `Then \`${OLD_RULES_FILE}\`, \`AGENTS.md\` and \`CLAUDE.md\` at the root, and a nested \`AGENTS.md\` for the files under it. ` +
    `Skills come from ${list(SKILL_FOLDERS.map((folder) => `\`${folder}\``))}, and MCP servers from \`${MCP_FILE}\`.`,
  limits: [
    { what: "Rules and the skill listing", value: "no cap stated", basis: "docs" },
    { what: "MCP tools in the base prompt", value: "names only", basis: "docs" },
  ],
  gaps: [
    "Its own prompt, the text around each file and its cache layout are unknown.",
    `Team rules, user rules, nested \`${RULES_FOLDER}\` folders and files that a rule names with \`@\` are not counted.`,
    `We assume that \`${OLD_RULES_FILE}\` still loads, and that the editor reads \`CLAUDE.md\` as the CLI does.`,
    "Identical root files, and skills of one name, count once.",
    "Reports differ on quoted and listed `globs`, so every form is taken to work.",
    "A server's `envFile` is not read.",
  ],
};
