import { manyTools } from "../support/mcp.ts";
import { mistakeTable } from "../support/mistakes.ts";
import { lines, skill, skills } from "../support/text.ts";

const SETTINGS = ".gemini/settings.json";
const settings = (values) => ({ "GEMINI.md": "Use pnpm.\n", [SETTINGS]: values });
const BOTH_NAMES = { ...settings({ context: { fileName: "AGENTS.md" } }), "AGENTS.md": lines(20) };
const WIKI = settings({ mcpServers: { wiki: { command: "wiki-server" } } });
const importing = (path) => ({ "GEMINI.md": `# Rules\n\n@${path}\n`, "docs/style.md": "Use tabs.\n" });
const chain = [1, 2, 3, 4, 5, 6].map((level) => [`l${level}.md`, level < 6 ? `@./l${level + 1}.md\n` : "Deep.\n"]);

const AUDITOR = ".gemini/agents/auditor.md";
const auditor = (fields) => ({
  [AUDITOR]: `---\nname: auditor\ndescription: Checks licences.\n${fields}\n---\nRead it.\n`,
});

mistakeTable("gemini-cli", {
  "a subagent lists another agent's tools": {
    files: auditor("tools:\n  - Read\n  - Grep"),
    finds: [`${AUDITOR}:5 error invalid-frontmatter`],
    says: ["read_file for Read and grep_search for Grep"],
  },
  "a subagent lists its own tools": {
    files: auditor('tools: [read_file, "mcp_wiki_*", mcp_wiki_get_page]'),
    finds: [],
  },
  "a subagent's number is quoted": {
    files: auditor('max_turns: "5"'),
    finds: [`${AUDITOR}:4 error invalid-frontmatter`],
  },
  "the model is a bare string": {
    files: settings({ model: "flash" }),
    finds: [`${SETTINGS}:2 warning invalid-config`],
  },
  "servers are in a file of their own": {
    files: { ".gemini/mcp.json": { mcpServers: {} } },
    finds: [".gemini/mcp.json:1 warning unread-file"],
  },
  "a number is quoted": { files: settings({ model: { maxSessionTurns: "20" } }), finds: [] },
  "a setting has its old name": {
    files: settings({ excludeTools: ["glob"] }),
    finds: [`${SETTINGS}:2 warning ignored-setting`],
    says: ["tools.exclude"],
  },
  "a hook has another agent's event": {
    files: settings({ hooks: { PreToolUse: [] } }),
    finds: [`${SETTINGS}:3 warning ignored-setting`],
    says: ["BeforeTool"],
  },
  "a hook is not wrapped": {
    files: settings({ hooks: { BeforeTool: [{ type: "command", command: "true" }] } }),
    finds: [`${SETTINGS}:4 warning ignored-setting`],
  },
  "the only instructions are in AGENTS.md": {
    files: { "AGENTS.md": "Use pnpm.\n", [SETTINGS]: {} },
    finds: ["AGENTS.md:1 warning unread-file"],
    says: ["context.fileName"],
  },
  "GEMINI.md copies an AGENTS.md that is loaded too": {
    files: { ...BOTH_NAMES, "GEMINI.md": lines(20) },
    finds: ["GEMINI.md:1 warning duplicate-content"],
  },
  "GEMINI.md imports an AGENTS.md that is loaded too": {
    files: { ...BOTH_NAMES, "GEMINI.md": "@AGENTS.md\n" },
    finds: ["AGENTS.md:1 warning duplicate-content"],
  },
  "a context file is very large": {
    files: { "GEMINI.md": lines(1000) },
    finds: ["GEMINI.md:1 warning base-prompt-size"],
  },
  "there are very many skills": {
    files: skills(".gemini/skills", 100, "word ".repeat(100)),
    finds: [".gemini/skills/s001/SKILL.md:1 warning base-prompt-size"],
  },
  "a server has very many tools": {
    files: WIKI,
    tools: { wiki: manyTools(40) },
    finds: [`${SETTINGS}:3 warning mcp-tool-budget`],
  },
  "a package and a person are named with a bare @": {
    files: { "GEMINI.md": "Keep @types/node current.\nAsk @maria first.\n" },
    finds: ["GEMINI.md:1 warning altered-text", "GEMINI.md:2 warning altered-text"],
    says: ["backticks"],
  },
  "a full stop follows an import": { files: importing("docs/style.md."), finds: ["GEMINI.md:3 warning broken-import"] },
  "an import starts at home": { files: importing("~/style.md"), finds: ["GEMINI.md:3 warning broken-import"] },
  "an import leaves the project": { files: importing("../style.md"), finds: ["GEMINI.md:3 warning broken-import"] },
  "an import names no file": { files: importing("./docs/gone.md"), finds: ["GEMINI.md:3 warning broken-import"] },
  "imports go six levels down": {
    files: { ...importing("./l1.md"), ...Object.fromEntries(chain) },
    finds: ["l5.md:1 warning broken-import"],
  },
  "settings at the root miss a start in a package": {
    files: { ...settings({}), "pkg/GEMINI.md": "Use tabs.\n" },
    finds: [`${SETTINGS}:1 info ignored-setting`],
  },
  "so do skills": {
    files: { ".gemini/skills/ship/SKILL.md": skill("ship"), "pkg/GEMINI.md": "Use tabs.\n" },
    finds: [".gemini/skills/ship/SKILL.md:1 info ignored-setting"],
  },
  "a skill sits two folders down": {
    files: { ".gemini/skills/team/ship/SKILL.md": skill("ship") },
    finds: [".gemini/skills/team/ship/SKILL.md:1 warning unread-file"],
  },
  "a skill has no description": {
    files: { ".gemini/skills/ship/SKILL.md": "---\nname: ship\n---\n" },
    finds: [".gemini/skills/ship/SKILL.md:1 error invalid-frontmatter"],
  },
  "two skills share a name": {
    files: { ".gemini/skills/ship/SKILL.md": skill("ship", "Old."), ".agents/skills/ship/SKILL.md": skill("ship") },
    finds: [".gemini/skills/ship/SKILL.md:1 warning shadowed-file"],
  },
  "the folder tree comes before a long context file": {
    files: { "GEMINI.md": lines(600) },
    finds: ["GEMINI.md:1 info volatile-prefix"],
    says: ["includeDirectoryTree"],
  },
  "a workflow counts on a server that nothing trusts": {
    files: { ...WIKI, ".github/workflows/review.yml": "steps:\n  - run: gemini -p 'Review this'\n" },
    finds: [`${SETTINGS}:3 info ignored-setting`],
    says: ["mcp.allowed", "review.yml"],
  },
  "the default threshold lets the context grow into the dearer tier": {
    files: settings({ model: { name: "gemini-3.1-pro-preview" } }),
    finds: [`${SETTINGS}:1 info long-context-tier`],
  },
  "the threshold is written as a percentage": {
    files: settings({ model: { compressionThreshold: 70 } }),
    finds: [`${SETTINGS}:3 warning compaction-disabled`],
  },
  "tool output has no cap": {
    files: settings({ tools: { truncateToolOutputThreshold: 0 } }),
    finds: [`${SETTINGS}:3 warning tool-output-cap`],
  },
  "thinking stays at its top level": {
    files: settings({}),
    finds: [`${SETTINGS}:1 info thinking-high`],
  },
  "a limit is set on a scan that no longer happens": {
    files: settings({ context: { discoveryMaxDirs: 50 } }),
    finds: [`${SETTINGS}:3 warning ignored-setting`],
  },
});
