import { cached, oncePer, sum } from "../../base/collections.ts";
import type { TextFile } from "../../files/text-file.ts";
import { type Budget, budgetOf } from "../../prompt/budget.ts";
import type { Source } from "../../prompt/prompt.ts";
import type { Loaded } from "../shared/loaded.ts";
import { builtinSource, fileSource } from "../shared/sources.ts";
import { LIMITS, SIZES } from "./data.ts";
import { trimmed } from "./text.ts";

interface Measured {
  /** Of the trimmed text, in code points. */
  length: number;
  /** What it costs while the total has room. */
  charge: number;
  /** The file's own cap, and the source when only that applies. */
  budget: Budget;
  source: Source;
}

function headSource(file: TextFile, length: number, kept: number, budget: Budget): Source {
  const { start, text: whole } = trimmed(file);
  const text = [...whole.slice(0, 2 * kept)].slice(0, kept).join("");
  const isCut = kept < length;
  return fileSource(file, {
    kept: [[start, start + text.length]],
    wrapperTokens: kept === 0 ? 0 : SIZES.fileHeading + (isCut ? SIZES.marker : 0),
    cut: isCut ? { budget, amount: length - kept } : undefined,
  });
}

const measure = oncePer((file: TextFile): Measured => {
  const { length } = [...trimmed(file).text];
  const spent = Math.min(length, LIMITS.file);
  const claims = [{ path: file.path, wanted: length, spent }];
  const budget = budgetOf({
    name: "one instruction file",
    covers: "file",
    unit: "character",
    limit: LIMITS.file,
    claims,
  });
  const charge = spent + (spent < length ? LIMITS.marker : 0);
  return { length, charge, budget, source: headSource(file, length, spent, budget) };
});

function spend(files: readonly TextFile[]): Loaded {
  let left = LIMITS.total;
  const shares = files.map((file) => {
    const { length, charge } = measure(file);
    const share = {
      file,
      length,
      left,
      spent: Math.min(charge, left),
      isStarved: left < Math.min(length, LIMITS.file),
    };
    left -= share.spent;
    return share;
  });
  // A file over its own cap frees nothing until it is under that cap, so a shortfall counts all of it.
  const wanted = shares.some(({ isStarved }) => isStarved)
    ? sum(files.map(measure), ({ length, charge }) => Math.max(length, charge))
    : LIMITS.total - left;
  const claims = shares.map(({ file, length, spent }) => ({ path: file.path, wanted: length, spent }));
  const total: Budget = {
    name: "instruction files",
    covers: "files",
    unit: "character",
    limit: LIMITS.total,
    wanted,
    claims,
  };
  return {
    sources: [
      ...(files.length ? [builtinSource("instructions header", SIZES.instructionsHeader)] : []),
      ...shares.map(({ file, length, left, isStarved }) =>
        isStarved ? headSource(file, length, left, total) : measure(file).source,
      ),
      ...(shares.at(-1)?.left === 0 ? [builtinSource("omission notice", SIZES.omissionNotice)] : []),
    ],
    budgets: [total, ...shares.filter(({ isStarved }) => !isStarved).map(({ file }) => measure(file).budget)],
  };
}

const spendings = oncePer((_: object) => new Map<string, Loaded>());

/** First come, first served. Start folders of one run that get the same files share the result. */
export function spendBudget(run: object, files: readonly TextFile[]): Loaded {
  return cached(spendings(run), files.map(({ path }) => path).join("\0"), () => spend(files));
}
