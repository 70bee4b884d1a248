import { withFields } from "../support/documented.ts";
import { mistakeTable } from "../support/mistakes.ts";
import { lines } from "../support/text.ts";

const RULE = ".agents/rules/style.md";
const MCP = ".agents/mcp_config.json";
const always = (body?: string) => withFields("trigger: always_on", body);

mistakeTable("antigravity", {
  "a rule has no frontmatter": {
    files: { [RULE]: "Use tabs.\n" },
    finds: [`${RULE}:1 warning invalid-frontmatter`],
    says: ["trigger: always_on"],
  },
  "a trigger is misspelt": {
    files: { [RULE]: withFields("trigger: model-decision\ndescription: For SQL.") },
    finds: [`${RULE}:2 warning invalid-frontmatter`],
    says: ["trigger: model_decision"],
  },
  "a README and a page that AGENTS.md points to are no rules": {
    files: { ".agents/rules/README.md": "About.\n", [RULE]: "Use tabs.\n", "AGENTS.md": `Read ${RULE} first.\n` },
    finds: [],
  },
  "a rule is in a subfolder": {
    files: { ".agents/rules/web/a.md": always() },
    finds: [".agents/rules/web/a.md:1 warning unread-file"],
  },
  "rules.json may name a rule in a subfolder": {
    files: { ".agents/rules/web/a.md": always(), ".agents/rules.json": {} },
    finds: [],
  },
  "a rule is in .antigravity": {
    files: { ".antigravity/rules/a.md": always() },
    finds: [".antigravity/rules/a.md:1 warning unread-file"],
    says: [".agents/rules/"],
  },
  ".antigravity is a plugin": {
    files: { ".antigravity/rules/a.md": always(), ".antigravity/plugin.json": { name: "kit" } },
    finds: [],
  },
  "the always-on rules are over 20,000 tokens": {
    files: Object.fromEntries([0, 1, 2, 3].map((n) => [`.agents/rules/${n}.md`, always(lines(380 + n, `r${n}`))])),
    config: { rules: { "base-prompt-size": "off" } },
    finds: [".agents/rules/3.md:4 warning skipped-file"],
    says: ["only the path"],
  },
  "a file is cut at a line's end": {
    files: { "GEMINI.md": lines(500) },
    finds: ["GEMINI.md:481 warning truncated-file"],
  },
  "an include counts towards the cap": {
    files: { [RULE]: always("First.\n@[Style](../../docs/a.md)\nLast.\n"), "docs/a.md": lines(500) },
    finds: [`${RULE}:6 warning truncated-file`, "docs/a.md:480 warning truncated-file"],
  },
  "an include of a missing file is reported once": {
    files: { [RULE]: always("First.\n@[Style](../../docs/a.md)\n") },
    finds: [`${RULE}:5 warning dead-link`],
  },
  "an include in code is text": {
    files: { [RULE]: always("Write `@[Style](../../docs/a.md)`.\n"), "docs/a.md": lines(500) },
    finds: [],
  },
  "a remote server has url": {
    files: { [MCP]: { mcpServers: { a: { url: "https://example.com/mcp" } } } },
    finds: [`${MCP}:4 warning ignored-setting`],
    says: ["serverUrl"],
  },
  "a remote server has serverUrl": {
    files: { [MCP]: { mcpServers: { a: { serverUrl: "https://example.com/mcp" } } } },
    finds: [],
  },
  "a skill and a subagent have no description": {
    files: { ".agent/skills/a/SKILL.md": withFields("name: a"), ".agents/agents/b/agent.md": withFields("name: b") },
    finds: [
      ".agent/skills/a/SKILL.md:1 warning invalid-frontmatter",
      ".agents/agents/b/agent.md:1 warning invalid-frontmatter",
    ],
  },
});
