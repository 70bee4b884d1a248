import { lookalikeAt, lookalikeBehind, type Slip } from "./lookalikes.ts";
import { STARTS_FENCED } from "./node.ts";

/** The parser's own complaint about a text, if it has one. */
type Complain = (text: string) => Slip | undefined;

const TOKEN_SIGNS: Record<string, string> = {
  LBrace: '"{"',
  RBrace: '"}"',
  LBracket: '"["',
  RBracket: '"]"',
  Colon: '":"',
  Comma: '","',
};

/** The parser names its own token types and repeats the position. */
function reword(message: string): string {
  return message
    .replace(/(?: found)?\.? \(\d+:\d+\)$/, "")
    .replace(/token (\w+)/, (_, type: string) => TOKEN_SIGNS[type] ?? type.toLowerCase())
    .replace(/^U/, "u");
}

/** Common slips, of which the parser sees only the effect. */
function slipAt(text: string, offset: number): string | undefined {
  const [before, character] = [text.slice(0, offset), text.charAt(offset)];
  if (/[}\]]/.test(character) && before.trimEnd().endsWith(",")) return `a trailing comma stands before "${character}"`;
  if (/[\r\n]/.test(character)) return "a string is not closed on its line";
  if (character === "\t") return "a string holds a tab, which must be written as \\t";
  if (character === "\\") return "a backslash in a string must be doubled";
  if (/^(?:\/[/*]|#)/.test(text.slice(offset, offset + 2))) return "a comment of this kind is not allowed";
  const [notNumber] = /^(?:NaN|Infinity)/.exec(text.slice(offset, offset + 8)) ?? [];
  if (notNumber) return `${notNumber} is not a number that JSON allows`;
  return character === "'" ? "a single quote stands where a double quote belongs" : undefined;
}

/** Where the text runs out, the parser blames its last token or its first. With more to read, it blames that. */
function endsEarly(text: string, { message }: Slip, complain: Complain): boolean {
  if (message.startsWith("Unexpected end")) return true;
  return ["\n: :", "\n, ,"].every((more) => (complain(text + more)?.offset ?? 0) > text.length);
}

/** The cause of the parser's complaint, in a user's words. */
export function causeOf(text: string, complaint: Slip, complain: Complain): Slip {
  if (text.trim() === "") return { offset: 0, message: "the file is empty" };
  if (STARTS_FENCED.pattern.test(text)) return { offset: 0, message: STARTS_FENCED.message };
  const isCutShort = endsEarly(text, complaint, complain);
  const offset = isCutShort ? text.trimEnd().length : complaint.offset;
  const lookalike = lookalikeAt(text, offset) ?? lookalikeBehind(text, offset, (mended) => complain(mended)?.offset);
  if (lookalike) return lookalike;
  if (isCutShort) return { offset, message: "unexpected end of the file" };
  return { offset, message: slipAt(text, offset) ?? reword(complaint.message) };
}
