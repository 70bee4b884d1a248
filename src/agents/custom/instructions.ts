import type { TextFile } from "../../files/text-file.ts";
import { type ConfigNode, keyName } from "../../parse/node.ts";
import { type Budget, budgetOf, type Claim, type LimitSetting } from "../../prompt/budget.ts";
import type { Loaded } from "../shared/loaded.ts";
import { fileSource } from "../shared/sources.ts";
import { headWithin, MEASURES, type Measure } from "./cut.ts";

/** A file after a limit: what is left of it, and the budget that last took text. */
interface LimitedFile {
  file: TextFile;
  text: string;
  cut?: { budget: Budget; amount: number };
}

interface Limited {
  parts: readonly LimitedFile[];
  budgets: Budget[];
}

function limitSettingOf({ key, file }: ConfigNode): LimitSetting {
  return {
    name: keyName(key),
    target: { path: file.path, key },
    caveat: "That only describes your agent, so change the limit in the agent too.",
  };
}

/** First come, first served. Nothing follows the cut, even where a split character left room. */
function share(
  parts: readonly LimitedFile[],
  setting: ConfigNode,
  measure: Measure,
  covers: "file" | "files",
): Limited {
  const limit = Number(setting.number);
  let left = limit;
  const served = parts.map((part) => {
    const text = headWithin(part.text, left, measure);
    const claim: Claim = { path: part.file.path, wanted: measure.sizeOf(part.text), spent: measure.sizeOf(text) };
    left = text === part.text ? left - claim.spent : 0;
    return { part, text, claim };
  });
  const name = covers === "file" ? "one file" : "its files";
  const claims = served.map(({ claim }) => claim);
  const budget = budgetOf({ name, covers, unit: measure.unit, limit, claims, raisedBy: limitSettingOf(setting) });
  return {
    parts: served.map(({ part, text, claim }) =>
      text === part.text ? part : { ...part, text, cut: { budget, amount: claim.wanted - claim.spent } },
    ),
    budgets: [budget],
  };
}

/** Cuts each file to `fileLimit`, and then all of them to `totalLimit`. */
export function loadInstructions(files: readonly TextFile[], config: ConfigNode): Loaded {
  const measure = MEASURES[(config.get("unit")?.string ?? "chars") as keyof typeof MEASURES];
  const apply = (parts: readonly LimitedFile[], key: string, covers: "file" | "files"): Limited => {
    const setting = config.get(key);
    return setting ? share(parts, setting, measure, covers) : { parts, budgets: [] };
  };
  const each = files.map((file) => apply([{ file, text: file.text }], "fileLimit", "file"));
  const capped = each.flatMap(({ parts }) => parts);
  const all = apply(capped, "totalLimit", "files");
  return {
    sources: all.parts.map(({ file, text, cut }) => fileSource(file, { kept: [[0, text.length]], cut })),
    budgets: [...each, all].flatMap(({ budgets }) => budgets),
  };
}
