import { expect, test } from "vitest";
import { releaseOf } from "../../src/agents/openclaw/data.ts";
import { unreadFiles } from "../../src/agents/openclaw/unread-files.ts";
import { projectOf, ROOT } from "../support/memory.ts";

test.each([
  ["notes of the user's", "Reach the printer over ssh.\n", true],
  ["only headings", "# Tools\n\n## Cameras\n", false],
  ["the length of the old template", `${"x".repeat(850)}\n`, false],
])("a TOOLS.md with %s", (_, text, isWorthMoving) => {
  const [unread] = unreadFiles(projectOf({ "TOOLS.md": text }), {
    workspace: ROOT,
    config: { release: releaseOf("2026.9.6") },
  });
  expect(unread.remedy !== undefined).toBe(isWorthMoving);
});
