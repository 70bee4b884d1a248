import { count } from "../../base/words.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { AgentName, Source } from "../../prompt/prompt.ts";

const REPLACEMENT = "\uFFFD";

/** Whether some of what arrives from a text file, at once or when a skill is used, is not valid UTF-8. */
function isGarbled({ file, kind, status, listing, text }: Source): boolean {
  // UTF-16 and binary files have findings of their own.
  if (!file || file.isUtf8 || file.isUtf16 || file.text.includes("\0")) return false;
  return kind !== "other" && status !== "skipped" && (listing !== undefined || text.includes(REPLACEMENT));
}

/** The files in an older encoding, such as GBK or Latin-1. We do not guess which. */
export function encodingProblems(agent: AgentName, sources: readonly Source[]): Problem[] {
  return sources.filter(isGarbled).flatMap(({ file }): Problem[] => {
    if (!file) return [];
    const lines = file.text.split("\n").filter((line) => line.includes(REPLACEMENT)).length;
    return [
      {
        kind: "altered-text",
        agent,
        at: file.placeAt(file.text.indexOf(REPLACEMENT)),
        subject: "encoding",
        size: { value: lines, unit: "line" },
        message: (agents) => [
          `This file is not valid UTF-8, so do not count on its text reaching ${agents} as written`,
          `Read as UTF-8, it has unreadable characters on ${count(lines, "line")}.`,
        ],
        remedy: { text: "Save it as UTF-8." },
      },
    ];
  });
}
