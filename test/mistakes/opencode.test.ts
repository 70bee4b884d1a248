import { manyTools } from "../support/mcp.ts";
import { mistakeTable } from "../support/mistakes.ts";
import { lines, skill } from "../support/text.ts";

const AGENTS = { "AGENTS.md": "Use pnpm.\n" };
const config = (values) => ({ ...AGENTS, "opencode.json": values });
const WIKI = { mcp: { wiki: { type: "local", command: ["wiki-server"] } } };
const SONNET = "anthropic/claude-sonnet-4-6";

mistakeTable("opencode", {
  "an AGENTS.md hides the CLAUDE.md beside it": {
    files: { ...AGENTS, "CLAUDE.md": "Never push to main.\n" },
    finds: ["CLAUDE.md:1 warning shadowed-file"],
  },
  "so does an empty one": {
    files: { "AGENTS.md": "", "CLAUDE.md": "Never push to main.\n" },
    finds: ["CLAUDE.md:1 warning shadowed-file"],
  },
  "a package's AGENTS.md hides the root's CLAUDE.md from a start there": {
    files: { "pkg/AGENTS.md": "Use pnpm.\n", "CLAUDE.md": "Never push to main.\n" },
    finds: ["CLAUDE.md:1 info shadowed-file"],
  },
  "instructions lists a link to a file that is sent anyway": {
    files: { ...config({ instructions: ["RULES.md"] }), "AGENTS.md": lines(20), "RULES.md": { link: "AGENTS.md" } },
    finds: ["RULES.md:1 warning duplicate-content"],
  },
  "instructions lists a copy of one": {
    files: { ...config({ instructions: ["RULES.md"] }), "AGENTS.md": lines(20), "RULES.md": lines(20) },
    finds: ["RULES.md:1 warning duplicate-content"],
  },
  "a double star reaches into node_modules": {
    files: { ...config({ instructions: ["**/RULES.md"] }), "RULES.md": "Ours.\n", "node_modules/x/RULES.md": "No.\n" },
    finds: ["opencode.json:3 warning unscoped-rule"],
    says: ["1 file from node_modules"],
  },
  "a double star reaches into a folder that git ignores": {
    files: {
      ...config({ instructions: ["**/RULES.md"] }),
      ".gitignore": "build/\n",
      "RULES.md": "Ours.\n",
      "build/RULES.md": "Stale.\n",
    },
    finds: ["opencode.json:3 warning unscoped-rule"],
  },
  "an ignored folder that the pattern names is no mistake": {
    files: { ...config({ instructions: ["notes/**/*.md"] }), ".gitignore": "notes/\n", "notes/a/b.md": "Mine.\n" },
    finds: [],
  },
  "a pattern matches no file": {
    files: config({ instructions: ["guides/*.md"] }),
    finds: ["opencode.json:3 warning broken-import"],
  },
  "a pattern under home has a wildcard for its folders": {
    files: config({ instructions: ["~/rules/**/*.md"] }),
    finds: ["opencode.json:3 warning broken-import"],
    says: ["only in the file name"],
  },
  "a path is written from the config's folder": {
    files: { ".opencode/opencode.json": { instructions: ["style.md"] }, ".opencode/style.md": "Use tabs.\n" },
    finds: [".opencode/opencode.json:3 warning broken-import"],
    says: ['".opencode/style.md"'],
  },
  "instructions come from a URL": {
    files: config({ instructions: ["https://example.com/rules.md"] }),
    finds: ["opencode.json:3 warning remote-instructions"],
  },
  "a Cursor rule loses its scope": {
    files: { ...config({ instructions: ["rules/*.mdc"] }), "rules/ts.mdc": "---\nglobs: src/*.ts\n---\nNo any.\n" },
    finds: ["rules/ts.mdc:2 warning unscoped-rule"],
  },
  "AGENTS.md counts on an import": {
    files: { "AGENTS.md": "# Rules\n\n@docs/style.md\n", "docs/style.md": "Use tabs.\n" },
    finds: ["AGENTS.md:3 warning broken-import"],
  },
  "a generator stamps the time into AGENTS.md": {
    files: { "AGENTS.md": `Generated at 2026-03-01T10:15:00Z\n\n${lines(20)}` },
    finds: ["AGENTS.md:1 warning volatile-content"],
  },
  "servers sit under another agent's key": {
    files: config({ mcpServers: { wiki: { command: "wiki-server" } } }),
    finds: ["opencode.json:2 warning ignored-setting"],
  },
  "servers sit only in .mcp.json": {
    files: { ...config({}), ".mcp.json": { mcpServers: { wiki: { command: "wiki-server" } } } },
    finds: [".mcp.json:1 info unread-file"],
  },
  "the summary model is named under compaction": {
    files: config({ compaction: { model: "anthropic/claude-haiku-4-5" } }),
    finds: ["opencode.json:3 warning ignored-setting"],
    says: ["agent.compaction.model"],
  },
  "a permission names the write tool": {
    files: config({ permission: { write: "deny" } }),
    finds: ["opencode.json:3 warning ignored-setting"],
  },
  "an agent has a variant and no model": {
    files: config({ agent: { build: { variant: "high" } } }),
    finds: ["opencode.json:4 warning ignored-setting"],
  },
  "a reserve is set for a Claude model": {
    files: config({ model: SONNET, compaction: { reserved: 50_000 } }),
    finds: ["opencode.json:4 warning ignored-setting"],
  },
  "permission is written in the plural": {
    files: config({ permissions: { bash: "ask" } }),
    finds: ["opencode.json:2 error invalid-config"],
  },
  "instructions is one string": {
    files: config({ instructions: "RULES.md" }),
    finds: ["opencode.json:2 error invalid-config"],
  },
  "a file placeholder names no file": {
    files: config({ agent: { review: { prompt: "{file:./review.md}" } } }),
    finds: ["opencode.json:4 error invalid-config"],
  },
  "a large server has no deny rule": {
    files: config(WIKI),
    tools: { wiki: manyTools(60) },
    finds: ["opencode.json:3 warning mcp-tool-budget"],
  },
  "its tools are set to ask": {
    files: config({ ...WIKI, permission: { "wiki_*": "ask" } }),
    tools: { wiki: manyTools(60) },
    finds: ["opencode.json:3 warning mcp-tool-budget"],
    says: ['"ask" still sends'],
  },
  "a skill lacks its name, and another its description": {
    files: {
      ".opencode/skills/one/SKILL.md": "---\ndescription: Ships.\n---\n",
      ".opencode/skills/two/SKILL.md": "---\nname: two\n---\n",
    },
    finds: [
      ".opencode/skills/one/SKILL.md:1 error invalid-frontmatter",
      ".opencode/skills/two/SKILL.md:1 error invalid-frontmatter",
    ],
  },
  "two skills share a name": {
    files: { ".claude/skills/ship/SKILL.md": skill("ship", "Old."), ".opencode/skills/ship/SKILL.md": skill("ship") },
    finds: [".claude/skills/ship/SKILL.md:1 warning shadowed-file"],
    says: ["either may win"],
  },
  "a prompt on the build agent takes the place of the built-in one": {
    files: config({ agent: { build: { prompt: "Be brief." } } }),
    finds: ["opencode.json:4 info ignored-setting"],
  },
  "the main model writes the summaries": {
    files: config({ model: "anthropic/claude-opus-4-6" }),
    finds: ["opencode.json:1 info compaction-model"],
  },
  "compaction is off": {
    files: config({ compaction: { auto: false } }),
    finds: ["opencode.json:3 warning compaction-disabled"],
  },
});
