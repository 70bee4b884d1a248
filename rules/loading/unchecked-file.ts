import type { Unchecked } from "../../src/base/limits.ts";
import { topOf } from "../../src/files/text-file.ts";
import { defineRule } from "../../src/findings/rule.ts";

const WORDS: Record<Unchecked["of"], { headline: string; remedy: string }> = {
  content: {
    headline: "This file was not checked, and our sizes may leave it out",
    remedy: "Make it a plain file within that limit, or remove it.",
  },
  binary: {
    headline: "This file is binary, so its size in tokens means little",
    remedy: "Save it as text, or remove it.",
  },
  tokens: { headline: "The tokens of this file are estimated, not counted", remedy: "Shorten the file." },
  markdown: {
    headline: "Part of this file was not searched for imports, commands or dates",
    remedy: "Split the file, or put the markup in a code block.",
  },
  imports: { headline: "Some imports of this file were not followed, or counted", remedy: "Import less." },
  patterns: { headline: "A pattern in this file was taken to match nothing", remedy: "Write simpler patterns." },
  format: {
    headline: "This MCP manifest was not checked against its format",
    remedy: "Move an old manifest to the current schema. For a newer one, update agent-budget.",
  },
};

export default defineRule({
  id: "unchecked-file",
  group: "loading",
  severity: "warning",
  summary: "A file is over one of agent-budget's own limits, so it was not fully checked",
  options: {},
  traits: { holdsFor: ["unparsed"] },
  check: ({ unchecked }) =>
    unchecked.map(({ path, of, because, isHarmless }) => ({
      at: topOf(path),
      in: [],
      subject: of,
      message: () => [`${WORDS[of].headline}`, `We stopped because ${because}. An agent may go on.`],
      remedies: [{ text: isHarmless ? "To check it on your own machine, add --user." : WORDS[of].remedy }],
      maxSeverity: isHarmless || of === "format" ? "info" : undefined,
    })),
});
