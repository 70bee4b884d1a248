import type { TextFile } from "../../files/text-file.ts";
import { budgetOf } from "../../prompt/budget.ts";
import type { Source } from "../../prompt/prompt.ts";
import { readAll } from "../shared/file-lists.ts";
import { fileSource } from "../shared/sources.ts";
import type { Quirk } from "./declaration.ts";
import { headWithin, MEASURES, type MeasureName } from "./measures.ts";

/** A read tool that returns the head of a file, up to so many lines and so much text. */
export interface ReadTool {
  lines: number;
  limit: number;
  unit: MeasureName;
  keeps: "head" | "head-lines";
  /** A CRLF counts as one character. */
  foldsLineEnds?: boolean;
  noticeTokens: number;
}

function readSource(file: TextFile, tool: ReadTool): Source {
  const measure = MEASURES[tool.unit];
  const lines = file.lineCount > tool.lines ? file.text.slice(0, file.offsetOf(tool.lines + 1) - 1) : file.text;
  const sizeOf = (text: string): number => measure.sizeOf(tool.foldsLineEnds ? text.replaceAll("\r\n", "\n") : text);
  const head = headWithin(lines, tool.limit, { ...measure, sizeOf });
  if (head === file.text) return fileSource(file, { kind: "other", load: "on-demand" });
  const byLines = head === lines;
  const end = byLines || tool.keeps === "head" ? head.length : lines.lastIndexOf("\n", head.length) + 1;
  const [unit, limit, wanted] = byLines
    ? (["line", tool.lines, file.lineCount] as const)
    : [measure.unit, tool.limit, sizeOf(file.text)];
  const claims = [{ path: file.path, wanted, spent: limit }];
  const cut = { budget: budgetOf({ name: "one read", covers: "file", unit, limit, claims }), amount: wanted - limit };
  const kept = [[0, end + Number(byLines)]] as const;
  return fileSource(file, { kind: "other", load: "on-demand", kept, cut, wrapperTokens: tool.noticeTokens });
}

/** The files that the agent has read, as its tool cuts them. */
export function readsBy(tool: ReadTool): Quirk {
  return ({ context: { tree, reads } }) => ({ sources: readAll(tree, reads).map((file) => readSource(file, tool)) });
}
