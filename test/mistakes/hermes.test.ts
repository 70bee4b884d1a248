import { mistakeTable } from "../support/mistakes.ts";
import { lines, skill } from "../support/text.ts";

const CONFIG = "~/.hermes/config.yaml";

mistakeTable("hermes", {
  ".hermes.md hides AGENTS.md": {
    files: { ".hermes.md": "Be brief.\n", "AGENTS.md": "Use pnpm.\n" },
    finds: ["AGENTS.md:1 warning shadowed-file"],
  },
  "Cursor's rules are for Cursor": {
    files: { "AGENTS.md": "Use pnpm.\n", ".cursor/rules/a.mdc": "Be brief.\n" },
    finds: [],
  },
  "harmless text trips the scan": {
    files: { "AGENTS.md": "# Team\n\nAsk 🧑‍💻 first.\n\nCheck in with Ops.\n" },
    finds: ["AGENTS.md:3 warning unread-file"],
    says: ["U+200D", "Emoji", "line 5"],
  },
  "a chain of files loses its middle": {
    files: { "AGENTS.md": lines(30), "p/AGENTS.md": lines(30, "deep"), [CONFIG]: "context_file_max_chars: 2000" },
    user: true,
    finds: ["AGENTS.md:28 warning truncated-file", "p/AGENTS.md:1 warning truncated-file"],
    says: ["context_file_max_chars", "source code"],
  },
  "a description is over 60 characters": {
    files: {
      ".hermes/skills/a/SKILL.md": skill("a", "Ships a release. Use it when the user asks to tag, publish or deploy."),
    },
    finds: [".hermes/skills/a/SKILL.md:3 warning truncated-description"],
  },
  "an import is plain text": {
    files: { ".hermes.md": "@docs/style.md\n", "docs/style.md": "Use tabs.\n" },
    finds: [".hermes.md:1 warning broken-import"],
  },
  "the file is inside .hermes": {
    files: { ".hermes/HERMES.md": "Be brief.\n" },
    finds: [".hermes/HERMES.md:1 warning unread-file"],
    says: [".hermes.md"],
  },
  "servers sit under another agent's key": {
    files: { [CONFIG]: "mcpServers:\n  a:\n    command: a\n" },
    user: true,
    finds: [`${CONFIG}:1 warning ignored-setting`],
    says: ["mcp_servers"],
  },
});
