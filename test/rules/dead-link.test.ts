import { ruleTable } from "../support/rule-table.ts";
import { lines } from "../support/text.ts";

const DEAD = "Read [the steps](docs/gone.md) first.\n";
const saying = (text: string, files = {}) => ({ files: { "AGENTS.md": text, "docs/a b.md": "Hi.\n", ...files } });
const AT_TOP = ["AGENTS.md:1 warning"];

ruleTable("dead-link", {
  "a missing file": { ...saying(DEAD), finds: AT_TOP, says: ['"docs/gone.md"', "Codex"] },
  "a missing folder": { ...saying("See [specs](specs/).\n"), finds: AT_TOP },
  "a definition": { ...saying("[steps]: docs/gone.md\n"), finds: AT_TOP },
  "a line past a cut": { ...saying(lines(700) + DEAD), agents: ["codex"], finds: ["AGENTS.md:701 warning"] },
  "a file that a limit leaves out": {
    ...saying(lines(700), { "api/AGENTS.md": DEAD }),
    agents: ["codex"],
    finds: ["api/AGENTS.md:1 warning"],
  },
  "an escaped name with an anchor": saying("Read [this](docs/a%20b.md#top) and [that](</docs/a b.md>).\n"),
  "a path from the root in a nested file": saying("Hi.\n", { "api/AGENTS.md": "Read [this](docs/a%20b.md).\n" }),
  "URLs and anchors": saying("See [a](https://example.com/a.md), [b](#top) and [c](mailto:a@example.com).\n"),
  "code and comments": saying(`\`[a](gone.md)\`\n\n\`\`\`\n${DEAD}\`\`\`\n\n<!-- ${DEAD} -->\n`),
  "a path in prose": saying("Read docs/gone.md first.\n"),
  "placeholders and examples": saying("Link as [a](path/to/a.md) or [b](url).\n\nFor example [c](docs/c.md).\n"),
  "a file that a build makes": saying("Read [the API](out/api.md).\n", { ".gitignore": "out/\n" }),
  "a submodule that is not checked out": saying("Read [this](lib/a.md).\n", { lib: { folder: true } }),
  "a file that no agent loads": saying("Hi.\n", { "README.md": DEAD }),
});
