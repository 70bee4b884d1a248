import { count, list, number } from "../base/words.ts";
import type { PromptSummary, SettingSummary } from "../findings/result.ts";
import { colorsOf, printable, type Terminal, table, wrap } from "./terminal.ts";

function originOf({ origin, path, line }: SettingSummary<unknown>): string {
  return origin === "file" ? `${path}:${line}` : origin === "flag" ? "--model" : origin;
}

export function describeThinking({
  mode,
  effort,
  budgetTokens,
}: NonNullable<PromptSummary["thinking"]>["value"]): string {
  if (mode === "adaptive") return effort ? `adaptive, at ${effort} effort` : "adaptive";
  if (mode === "budget") return `up to ${count(budgetTokens ?? 0, "token")}`;
  return mode === "off" ? "off" : `${effort} effort`;
}

export function titleOf({ agentName, version, profile }: PromptSummary): string {
  return [agentName, version, profile && `(${profile})`].filter(Boolean).join(" ");
}

function describeSize({ tokens: { total, builtin, project, user } }: PromptSummary): string {
  const parts = [
    builtin && `${number(builtin)} built in`,
    `${number(project)} from this project`,
    user && `${number(user)} from outside it`,
  ];
  return `${count(total, "token")}: ${parts.filter(Boolean).join(", ")}`;
}

/** An agent's title, then its size, model and thinking, and what we could not know. `extra` rows follow the size. */
export function formatSummary(prompt: PromptSummary, terminal: Terminal, extra: readonly string[][] = []): string[] {
  const { bold, dim } = colorsOf(terminal);
  const { model, thinking, tokens, assumed, notCounted, cwd, mode } = prompt;
  const scaled =
    tokens.modelEstimate === tokens.total
      ? ""
      : `; by its tokenizer the prompt is about ${number(Math.round(tokens.modelEstimate / 100) * 100)} tokens`;
  const rows = [
    ["Base prompt", describeSize(prompt)],
    ...extra,
    model && ["Model", `${model.value} (${originOf(model)})${scaled}`],
    thinking && ["Thinking", `${describeThinking(thinking.value)} (${originOf(thinking)})`],
    assumed.length && ["Assumed", assumed.join("; ")],
    notCounted.length && ["Not counted", list(notCounted)],
  ].filter((row) => Array.isArray(row));
  const where = [cwd !== "." && `in ${cwd}`, mode !== "interactive" && mode].filter(Boolean).join(", ");
  return [
    ...wrap(`${bold(printable(titleOf(prompt)))} ${printable(where)}`, terminal.columns, "  ", ""),
    ...table(
      rows.map(([label = "", text = ""]) => [dim(label), printable(text)]),
      { columns: terminal.columns, indent: "  " },
    ),
  ];
}
