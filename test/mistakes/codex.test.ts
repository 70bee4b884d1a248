import { PROJECT, USER } from "../support/codex.ts";
import { mistakeTable } from "../support/mistakes.ts";
import { lines, skill, skills } from "../support/text.ts";

const brief = { "AGENTS.md": "Be brief.\n" };
const config = (text: string, files = {}) => ({ ...brief, [PROJECT]: `${text}\n`, ...files });
const SKILL = ".agents/skills/mail/SKILL.md";
const manyTools = Array.from({ length: 60 }, (_, index) => ({
  name: `tool_${index}`,
  description: lines(8),
  inputSchema: { type: "object" },
}));

mistakeTable("codex", {
  "one short file": { files: brief, finds: [] },
  "a package's file after a large root file": {
    files: { "AGENTS.md": lines(500), "pkg/AGENTS.md": lines(200, "step") },
    finds: ["pkg/AGENTS.md:156 error truncated-file"],
    says: ["trusted"],
  },
  "a budget raised in a repository that is not trusted": {
    files: config("project_doc_max_bytes = 65536", { [USER]: "" }),
    user: true,
    finds: [`${PROJECT}:1 warning ignored-setting`],
  },
  "an empty override": { files: { ...brief, "AGENTS.override.md": "" }, finds: ["AGENTS.md:1 warning shadowed-file"] },
  "an import": {
    files: { "AGENTS.md": "@docs/style.md\n", "docs/style.md": "Be brief.\n" },
    finds: ["AGENTS.md:1 warning broken-import"],
  },
  "only a CLAUDE.md": {
    files: { "CLAUDE.md": "Be brief.\n", [PROJECT]: "" },
    finds: ["CLAUDE.md:1 warning unread-file"],
  },
  "a fallback name in a folder": {
    files: config('project_doc_fallback_filenames = ["docs/RULES.md"]'),
    finds: [`${PROJECT}:1 warning ignored-setting`],
  },
  "instructions inside .codex": {
    files: { ".codex/AGENTS.md": "Be brief.\n" },
    finds: [".codex/AGENTS.md:1 warning unread-file"],
  },
  "a package that copies the root file": {
    files: { "AGENTS.md": lines(30), "pkg/AGENTS.md": lines(30) },
    finds: ["pkg/AGENTS.md:1 warning duplicate-content"],
  },
  "a skill saved with a BOM": {
    files: { [SKILL]: `\uFEFF${skill("mail")}` },
    finds: [`${SKILL}:1 error invalid-frontmatter`],
  },
  "a linked SKILL.md": {
    files: { "mail.md": skill("mail"), [SKILL]: { link: "../../../mail.md" } },
    finds: [`${SKILL}:1 warning unread-file`],
  },
  "a skill with no description": {
    files: { [SKILL]: "---\nname: mail\n---\nSteps.\n" },
    finds: [`${SKILL}:1 error invalid-frontmatter`],
  },
  "a skill with a very long name": {
    files: { [SKILL]: skill("m".repeat(65)) },
    finds: [`${SKILL}:1 error invalid-frontmatter`],
  },
  "too little room for the skills": {
    files: config("[skills]\nmax_context_tokens = 100", skills(".agents/skills", 10)),
    finds: [".agents/skills/s006/SKILL.md:3 error skill-listing-overflow"],
  },
  "a large server on a model outside the catalog": {
    files: config('model = "acme-1"\n[mcp_servers.docs]\ncommand = "docs-server"'),
    tools: { docs: { tools: manyTools } },
    finds: [`${PROJECT}:2 warning mcp-tool-budget`],
  },
  "a profile chosen in the config": {
    files: { ...brief, [USER]: 'profile = "fast"\n' },
    user: true,
    finds: [`${USER}:1 error invalid-config`],
  },
  "a table of profiles": {
    files: config('[profiles.fast]\nmodel = "gpt-5.5"'),
    finds: [`${PROJECT}:1 warning ignored-setting`],
  },
  "a key added below a table": {
    files: config("[tui]\nproject_doc_max_bytes = 65536"),
    finds: [`${PROJECT}:2 warning ignored-setting`],
  },
  "root markers set by the project": {
    files: config('project_root_markers = [".hg"]'),
    finds: [`${PROJECT}:1 warning ignored-setting`],
  },
  "an effort that the model lacks": {
    files: config('model_reasoning_effort = "adaptive"'),
    finds: [`${PROJECT}:1 warning ignored-setting`],
  },
  "a top effort for everyone": {
    files: config('model_reasoning_effort = "xhigh"'),
    finds: [`${PROJECT}:1 warning thinking-high`],
  },
  "compaction set past the window": {
    files: config("model_auto_compact_token_limit = 270000"),
    finds: [`${PROJECT}:1 warning ignored-setting`],
  },
  "a window past the price tier": {
    files: config('model = "gpt-6-astra"\nmodel_context_window = 800000'),
    finds: [`${PROJECT}:2 warning long-context-tier`],
  },
  "ten times the tool output": {
    files: config("tool_output_token_limit = 100000"),
    finds: [`${PROJECT}:1 warning tool-output-cap`],
  },
});
