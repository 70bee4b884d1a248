import { oncePer } from "../../base/collections.ts";
import { quote } from "../../base/words.ts";
import type { LineRange, TextFile } from "../../files/text-file.ts";
import { bodyOf } from "../../parse/frontmatter.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Message, Problem } from "../../prompt/problem.ts";
import { CLAUDE_CODE, LIMITS } from "./data.ts";
import { parseClaudeFrontmatter } from "./instructions/index.ts";

/** A string, number or boolean as text. */
export function scalarText(node: ConfigNode | undefined): string {
  return node && typeof node.content !== "object" ? String(node.content).trim() : "";
}

/** What is listed in place of a missing description. */
export function standIn(file: TextFile): string | undefined {
  const line = /\S.*/
    .exec(bodyOf(file))?.[0]
    .trim()
    .replace(/^#+\s+/, "");
  return line && line.length > LIMITS.skillStandIn ? `${line.slice(0, LIMITS.skillStandIn - 3)}...` : line;
}

/** The line that stands in for a description, if an entry's text holds it whole. */
export function standInLines(file: TextFile, text: string): LineRange[] {
  const body = bodyOf(file).trimStart();
  const { line } = file.placeAt(file.text.length - body.length);
  return body && text.startsWith(file.line(line).trim()) ? [[line, line]] : [];
}

/** Whether frontmatter is there but for the blank lines before it. */
export function startsLate(file: TextFile): boolean {
  return /^\s*\n---[ \t]*\r?\n[\w-]+:/.test(file.text.slice(0, 200));
}

function problemAt(file: TextFile, line: number, message: Message, text: string): Problem {
  const at = { path: file.path, line, column: 1 };
  return { kind: "invalid-frontmatter", agent: CLAUDE_CODE, at, message, remedy: { text }, maxSeverity: "warning" };
}

/** A description that YAML ends early, at a `#` after a space. */
export const commentProblems = oncePer((file: TextFile): Problem[] => {
  const { fields, source } = parseClaudeFrontmatter(file);
  const line = fields?.get("description")?.place.line;
  if (line === undefined) return [];
  const rest = /^description:[ \t]+[^"'|>\s].*?[ \t](#.*)/.exec(source?.split("\n")[line - 2] ?? "")?.[1];
  if (!rest) return [];
  const problem = problemAt(
    file,
    line,
    (agents) => [
      `This description reaches ${agents} without ${quote(rest)}`,
      `In YAML, a # after a space starts a comment.`,
    ],
    "Put the description in quotes.",
  );
  // With a space after it, the comment is probably meant.
  return [/^#\S/.test(rest) ? problem : { ...problem, maxSeverity: "info" }];
});

/** The ways in which a skill or command that has a description is listed without it. */
export const descriptionProblems = oncePer((file: TextFile): Problem[] => {
  const { fields, fault, source = "" } = parseClaudeFrontmatter(file);
  const lost = (line: number, cause: string, remedy: string): Problem[] => {
    const message: Message = (agents) => [
      `${cause} keeps this description from ${agents}`,
      `The model sees ${quote(standIn(file) ?? "")} instead.`,
    ];
    return [problemAt(file, line, message, remedy)];
  };
  if (fault && /^description:/m.test(source)) {
    return lost(fault.at.line, "Invalid YAML", `Correct it: ${fault.message}.`);
  }
  if (startsLate(file)) return lost(1, "A blank line before the frontmatter", "Make --- the first line.");
  const description = fields?.get("description");
  if (description?.type === "array" || description?.type === "object") {
    return lost(description.place.line, "YAML that is not text", "Put the description in quotes.");
  }
  return commentProblems(file);
});
