import type { TextFile } from "../../files/text-file.ts";
import { budgetOf, type Unit } from "../../prompt/budget.ts";
import type { Source } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import { fileSource } from "../shared/sources.ts";
import { READ_LINES, SIZES, TOOL_RESULT_LIMIT } from "./data.ts";

function readSource(file: TextFile): Source {
  const head = (end: number, unit: Unit, limit: number, wanted: number, spent: number): Source => {
    const claims = [{ path: file.path, wanted, spent }];
    const budget = budgetOf({ name: "one read", covers: "file", unit, limit, claims });
    const cut = { budget, amount: wanted - spent };
    return fileSource(file, {
      kind: "other",
      load: "on-demand",
      kept: [[0, end]],
      wrapperTokens: SIZES.readHeader,
      cut,
    });
  };
  const pageEnd = file.offsetOf(READ_LINES + 1);
  if (pageEnd < TOOL_RESULT_LIMIT) return head(pageEnd, "line", READ_LINES, file.lineCount, READ_LINES);
  const end = file.offsetOf(file.placeAt(TOOL_RESULT_LIMIT).line) || TOOL_RESULT_LIMIT;
  return head(end, "character", TOOL_RESULT_LIMIT, file.text.length, end);
}

/** A read returns the first page of a file, and no instruction file comes with it. */
export function loadReads({ tree, reads }: AgentContext): Source[] {
  return reads.flatMap((path) => tree.read(path) ?? []).map(readSource);
}
