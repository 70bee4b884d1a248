import { openclawHome } from "../support/openclaw.ts";
import { ruleTable } from "../support/rule-table.ts";
import { lines } from "../support/text.ts";

const thirtyFolders = Object.fromEntries(
  Array.from({ length: 30 }, (_, index) => [`p${index}/AGENTS.md`, "Be brief."]),
);

ruleTable("truncated-file", {
  "a file of exactly the limit": { files: { "AGENTS.md": "x".repeat(32_768) } },
  "a cut that takes only whitespace": { files: { "AGENTS.md": `${"x".repeat(32_768)}\n\n` } },
  "a large file that no agent loads": { files: { "AGENTS.md": "Be brief.", "templates/AGENTS.md": lines(700) } },
  "one byte over": {
    files: { "AGENTS.md": "x".repeat(32_769) },
    finds: ["AGENTS.md:1 error"],
    says: ["Line 1 does not reach Codex whole"],
  },
  "the lost lines and headings, and the setting": {
    files: { "AGENTS.md": `## Style\n${lines(700)}## Releases\n\`\`\`\n# not a heading\n\`\`\`\n### 安全\ntext\n` },
    finds: ["AGENTS.md:657 error"],
    says: [
      "Lines 657-707 never reach Codex",
      '"Releases" and "安全"; and part of "Style"',
      "project_doc_max_bytes to 42000",
      "trusted",
    ],
  },
  "thirty start folders that lose the same text": {
    files: { "AGENTS.md": lines(700), ...thirtyFolders },
    finds: ["AGENTS.md:656 error"],
  },
  "what spent the budget": {
    files: { "AGENTS.md": lines(600), "pkg/AGENTS.md": lines(100) },
    finds: ["pkg/AGENTS.md:56 error"],
    says: ["AGENTS.md takes 30,000 of the 32,768 bytes", "2,232 bytes over when started in pkg"],
  },
  "a file over its own cap and the total": {
    files: { "a.md": lines(4), "b.md": lines(20) },
    config: { customAgents: { bot: { files: ["*.md"], fileLimit: 500, totalLimit: 600 } } },
    finds: ["b.md:9 error"],
    says: ["600 of 1,000 characters (60%) are lost"],
  },
  "a cut in the middle": {
    files: openclawHome({}, { "SOUL.md": lines(500) }),
    finds: ["workspace/SOUL.md:299 error"],
    says: ["never reach OpenClaw", "bootstrapMaxChars"],
  },
  "a limit that no setting moves": {
    files: openclawHome({ bootstrapMaxChars: 50_000 }, { "USER.md": lines(100) }),
    finds: ["workspace/USER.md:59 error"],
    says: ["No setting raises this limit"],
  },
});
