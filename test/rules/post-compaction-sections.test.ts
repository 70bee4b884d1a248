import { openclawHome } from "../support/openclaw.ts";
import { ruleTable } from "../support/rule-table.ts";

const home = (names: string[], text: string, more = {}) =>
  openclawHome({ compaction: { postCompactionSections: names }, ...more }, { "AGENTS.md": text });
const sized = (size: number) => `## Rules\n${"x".repeat(size - 9)}\n## Other\nMore.\n`;
const finds = ["openclaw.json:7 warning"];

ruleTable("post-compaction-sections", {
  "not set": { files: openclawHome({}, { "AGENTS.md": sized(5000) }) },
  "another case, and CRLF": { files: home(["rules"], "### RULES\r\nBe brief.\r\n") },
  "the usual pair falls back to the older one": { files: home(["Session Startup", "Red Lines"], "## Safety\nAsk.\n") },
  "a top-level heading": { files: home(["Rules"], "# Rules\nBe brief.\n"), finds, says: ['"Rules"'] },
  "a heading in a fence": { files: home(["Rules"], "```\n## Rules\n```\n"), finds },
  "exactly the cap": { files: home(["Rules"], sized(1800)) },
  "one over the cap": { files: home(["Rules"], sized(1801)), finds, says: ["1,801", "postCompactionMaxChars to 1900"] },
  "a subsection counts": { files: home(["Rules"], `## Rules\n### More\n${"x".repeat(1800)}\n`), finds },
  "a raised cap": { files: home(["Rules"], sized(1801), { contextLimits: { postCompactionMaxChars: 1900 } }) },
  "the older cap": {
    files: {
      ...home(["Rules"], sized(3000)),
      "openclaw.json": { ...home(["Rules"], "")["openclaw.json"], meta: { lastTouchedVersion: "2026.3.28" } },
    },
  },
});
