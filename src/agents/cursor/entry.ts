import type { TextFile } from "../../files/text-file.ts";
import { budgetOf } from "../../prompt/budget.ts";
import type { Source } from "../../prompt/prompt.ts";
import { type ListedSourceOptions, listedSource } from "../shared/sources.ts";
import { MAX_DESCRIPTION, UNCONFIRMED } from "./data.ts";

type Options = Pick<ListedSourceOptions, "kind" | "name" | "line" | "load" | "trigger">;

/** The name and description by which the model can ask for a rule or a skill. */
export function cappedEntry(file: TextFile, description: string, options: Options): Source {
  const kept = description.slice(0, MAX_DESCRIPTION);
  const amount = description.length - kept.length;
  const budget = budgetOf({
    name: "one description",
    covers: "description",
    unit: "character",
    limit: MAX_DESCRIPTION,
    claims: [{ path: file.path, wanted: description.length, spent: kept.length }],
    unconfirmed: UNCONFIRMED,
  });
  return listedSource(file, {
    ...options,
    text: `${options.name}: ${kept}`,
    descriptionChars: kept.length,
    cut: amount ? { budget, amount } : undefined,
  });
}
