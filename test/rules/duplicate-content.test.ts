import { ruleTable } from "../support/rule-table.ts";
import { lines } from "../support/text.ts";

const headings = (tag: string) =>
  Array.from({ length: 60 }, (_, index) => `## Part ${index}\nAbout ${tag} ${index}.\n`).join("");

ruleTable("duplicate-content", {
  "a short repeat": { files: { "AGENTS.md": lines(3), "a/AGENTS.md": lines(3) } },
  "the same headings over other text": { files: { "AGENTS.md": headings("all"), "a/AGENTS.md": headings("a") } },
  "copies that no one prompt holds": { files: { "a/AGENTS.md": lines(20), "b/AGENTS.md": lines(20) } },
  "a copy with other line ends": {
    files: {
      "AGENTS.md": lines(20),
      "a/AGENTS.md": `# API\n${lines(20).replaceAll("\n", "\r\n")}`,
      "a/b/AGENTS.md": "Be brief.",
    },
    finds: ["a/AGENTS.md:2 warning"],
    says: ["twice", "AGENTS.md, from line 1"],
  },
  "a link": {
    files: { "AGENTS.md": lines(20), "a/AGENTS.md": { link: "../AGENTS.md" } },
    finds: ["a/AGENTS.md:1 warning"],
  },
});
