import { readFileSync } from "node:fs";
import type { Command } from "commander";
import { RULES } from "../../rules/index.ts";
import { builtPath } from "../base/built.ts";
import { suggest, UsageError } from "../base/usage-error.ts";
import { formatRuleJson, formatRuleList, formatRulePage, type RuleSummary } from "../reporters/rules.ts";
import { type Io, terminalOf } from "./io.ts";
import { choice, examples } from "./options.ts";

const GROUPS = ["size", "truncation", "loading", "cache", "settings"];

function summaries(): RuleSummary[] {
  return RULES.map(({ id, group, severity, summary, options }) => ({ id, group, severity, summary, options })).sort(
    (a, b) => GROUPS.indexOf(a.group) - GROUPS.indexOf(b.group),
  );
}

function describeRules(io: Io, id: string | undefined, isJson: boolean): string {
  const rules = summaries();
  if (id === undefined) return isJson ? formatRuleJson(rules) : formatRuleList(rules, terminalOf(io));
  const ids = rules.map((known) => known.id);
  const rule = rules[ids.indexOf(id)];
  if (!rule) throw new UsageError(`Unknown rule "${id}". ${suggest(id, ids)}`);
  const page = readFileSync(builtPath(`rules/${id}.md`), "utf8");
  return isJson ? formatRuleJson([{ ...rule, page }]) : formatRulePage(page, terminalOf(io));
}

export function addRules(program: Command, io: Io): void {
  program
    .command("rules")
    .description("list the rules, or explain one")
    .argument("[id]", "the rule whose page to print")
    .addOption(choice("--format <name>", "output format", ["text", "json"]))
    .addHelpText(
      "after",
      examples({ rules: "every rule, by group", "rules truncated-file": "its reason, examples and options" }),
    )
    .action((id: string | undefined, { format }: { format: string }) => {
      io.stdout.write(describeRules(io, id, format === "json"));
    });
}
