import { mistakeTable } from "../support/mistakes.ts";
import { lines } from "../support/text.ts";

const SETTINGS = ".claw/settings.json";
const FULL_ROOT = { "CLAUDE.md": lines(70, "a"), "CLAW.md": lines(70, "b"), "AGENTS.md": lines(70, "c") };

mistakeTable("claw-code", {
  "one file is over its own cap, with budget to spare": {
    files: { "CLAW.md": lines(100) },
    finds: ["CLAW.md:81 error truncated-file"],
  },
  "the root's files leave too little for the nearest ones": {
    files: { ...FULL_ROOT, "pkg/CLAW.md": lines(70, "d"), "pkg/api/CLAW.md": "Use tabs.\n" },
    finds: ["pkg/CLAW.md:31 error truncated-file", "pkg/api/CLAW.md:1 error skipped-file"],
  },
  "two files differ in one line": {
    files: { "CLAUDE.md": `# For Claude\n${lines(20)}`, "AGENTS.md": `# For all\n${lines(20)}` },
    finds: ["AGENTS.md:2 warning duplicate-content"],
  },
  "a Cursor rule for some files goes into every request": {
    files: { ".cursor/rules/ts.mdc": "---\nglobs: src/*.ts\n---\nNo any.\n" },
    finds: [".cursor/rules/ts.mdc:1 warning unscoped-rule"],
    says: ["rulesImport"],
  },
  "other tools' rules spend the budget ahead of a package's file": {
    files: {
      ".cursorrules": lines(70, "a"),
      ".github/copilot-instructions.md": lines(70, "b"),
      ".windsurfrules": lines(70, "c"),
      "pkg/CLAW.md": lines(70, "d"),
    },
    finds: ["pkg/CLAW.md:31 error truncated-file"],
    says: [".cursorrules"],
  },
  "a settings file holds a token": {
    files: { [SETTINGS]: { env: { GITHUB_TOKEN: ["ghp", "Zq8LmN3vT7xR2kW9bY4cH6dJ1fP5sA0gUe2K"].join("_") } } },
    finds: [`${SETTINGS}:3 error secret-in-prompt`],
  },
  "settings at the root miss a start in a package": {
    files: { [SETTINGS]: {}, "pkg/CLAW.md": "Use tabs.\n" },
    finds: [`${SETTINGS}:1 info ignored-setting`],
  },
  "a server has a key from another agent": {
    files: { [SETTINGS]: { mcpServers: { wiki: { command: "wiki-server", disabled: false } } } },
    finds: [`${SETTINGS}:5 error invalid-mcp-manifest`],
  },
  "keys have another agent's spelling": {
    files: { [SETTINGS]: { rules_import: "none", permissions: { denied_tools: ["bash"] } } },
    finds: [`${SETTINGS}:2 warning ignored-setting`, `${SETTINGS}:4 warning ignored-setting`],
    says: ["rulesImport", "deniedTools"],
  },
  "settings and instructions have the wrong names in .claw": {
    files: { ".claw/config.json": { model: "opus" }, ".claw/AGENTS.md": "Run the tests.\n" },
    finds: [".claw/config.json:1 warning unread-file", ".claw/AGENTS.md:1 warning unread-file"],
  },
  "rules sit in .claude/rules": {
    files: { "CLAW.md": "Use pnpm.\n", ".claude/rules/style.md": "Use tabs.\n" },
    finds: [".claude/rules/style.md:1 warning unread-file"],
  },
  "rules sit in the home folder": {
    files: { "CLAW.md": "Use pnpm.\n", "~/.claude/CLAUDE.md": "Use tabs.\n" },
    user: true,
    finds: ["~/.claude/CLAUDE.md:1 info unread-file"],
  },
  "rules sit in a subfolder of the rules folder": {
    files: { ".claw/rules/web/style.md": "Use tabs.\n" },
    finds: [".claw/rules/web/style.md:1 warning unread-file"],
  },
  "a file counts on an import": {
    files: { "CLAW.md": "# Rules\n\n@docs/style.md\n", "docs/style.md": "Use tabs.\n" },
    finds: ["CLAW.md:3 warning broken-import"],
  },
});
