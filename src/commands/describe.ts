import type { Session } from "../engine/session.ts";
import type { FileTree } from "../files/file-tree.ts";
import type { BudgetDetail, PromptDetail, PromptSummary, SettingSummary, SourceDetail } from "../findings/result.ts";
import type { Earlier } from "../findings/rule.ts";
import { bodyOf } from "../parse/frontmatter.ts";
import type { Budget } from "../prompt/budget.ts";
import { rewritesOf } from "../prompt/cache.ts";
import { priceOf } from "../prompt/cost.ts";
import { changesInParts } from "../prompt/part-changes.ts";
import type { Prompt, Source } from "../prompt/prompt.ts";
import { type SectionFate, sectionFates } from "../prompt/sections.ts";
import type { Setting } from "../prompt/settings.ts";
import { agentEstimate, baseTokens, modelEstimate, totalsOf } from "../prompt/totals.ts";
import { countTokens } from "../tokens/count.ts";
import { describeCache, describeCost, describeMonth } from "./describe-cost.ts";

function summarizeSetting<Value>(
  tree: FileTree,
  { origin, at }: Setting<unknown>,
  value: Value,
): SettingSummary<Value> {
  return origin === "file" && at ? { value, origin, path: tree.show(at.path), line: at.line } : { value, origin };
}

function changeSince(
  earlier: Required<Earlier>,
  session: Session,
  prompt: Prompt,
  summary: PromptSummary,
): PromptSummary {
  const { tree } = session;
  const previous = earlier.promptOf(prompt);
  const previousTotal = baseTokens(previous);
  const changes = changesInParts(previous, prompt, earlier.pathBefore);
  return {
    ...summary,
    tokens: { ...summary.tokens, previousTotal },
    previousModel: previous.settings.model?.value ?? null,
    previousDollars: describeMonth(previous, session.workloadOf(prompt)),
    previousCost: describeCost(previous, previousTotal),
    changes: changes.map((change) => ({ ...change, path: change.path && tree.show(change.path) })),
  };
}

export function summarizePrompt(session: Session, prompt: Prompt, earlier?: Required<Earlier>): PromptSummary {
  if (earlier) return changeSince(earlier, session, prompt, summarizePrompt(session, prompt));
  const { tree } = session;
  const totals = totalsOf(prompt, tree.root);
  const { model, thinking } = prompt.settings;
  const { mode = "off", effort, budgetTokens } = thinking?.value ?? {};
  return {
    agent: prompt.agent.id,
    agentName: prompt.agent.name,
    version: prompt.version,
    cwd: tree.show(prompt.cwd),
    mode: prompt.mode,
    profile: prompt.profile ?? null,
    plugin: prompt.installed?.name,
    tokens: { ...totals, modelEstimate: modelEstimate(prompt, totals.total) },
    model: model ? summarizeSetting(tree, model, model.value) : null,
    thinking: thinking ? summarizeSetting(tree, thinking, { mode, effort, budgetTokens }) : null,
    cost: describeCost(prompt, totals.total),
    dollars: describeMonth(prompt, session.workloadOf(prompt)),
    assumed: [...prompt.assumed],
    notCounted: [...prompt.notCounted],
  };
}

function detailSource(tree: FileTree, source: Source): SourceDetail {
  const { path, kind, name, load, status, tokens, sentLines, loss, listing, server, trigger, file } = source;
  if (path === undefined) return { kind, name, load, status, tokens };
  return {
    path: tree.show(path),
    plugin: source.plugin?.name,
    kind,
    name,
    load,
    status,
    tokens,
    sentLines: trigger ? [] : [...sentLines],
    arrivesWhen: trigger?.when,
    lostLines: loss?.lines.length ? [...loss.lines] : undefined,
    listed: listing?.listed && !trigger,
    descriptionChars: listing && (trigger ? 0 : listing.descriptionChars),
    tokensWhenUsed: listing && file && countTokens(bodyOf(file)),
    toolsNamed: server?.toolsNamed,
    toolsDescribed: server?.toolsDescribed,
    measured: server?.isMeasured,
  };
}

function detailBudget(tree: FileTree, { name, covers, unit, limit, wanted, claims, raisedBy }: Budget): BudgetDetail {
  const path = covers === "file" || covers === "description" ? claims[0]?.path : undefined;
  return {
    name,
    path: path && tree.show(path),
    unit,
    limit,
    wanted,
    setting: raisedBy?.name,
    claims: claims.map((claim) => ({ ...claim, path: claim.path && tree.show(claim.path) })),
  };
}

/** An excerpt repeats lines of the source before it, and counts with that one. */
function sectionsIn({ sources }: Prompt, source: Source): SectionFate[] | undefined {
  const { file, listing, isExcerpt, kind, sentLines } = source;
  if (!file || listing || isExcerpt || (kind !== "instructions" && sentLines.length === 0)) return undefined;
  const next = sources[sources.indexOf(source) + 1];
  return sectionFates(file, [...sentLines, ...(next?.isExcerpt ? next.sentLines : [])]);
}

export function detailPrompt(session: Session, prompt: Prompt, withSections = false): PromptDetail {
  const { tree } = session;
  const summary = summarizePrompt(session, prompt);
  const rewrites = rewritesOf(prompt);
  return {
    ...summary,
    tokens: { ...summary.tokens, agentEstimate: agentEstimate(prompt) },
    window: prompt.settings.window?.value ?? priceOf(prompt)?.window ?? null,
    cache: describeCache(tree, prompt),
    sources: prompt.sources.map((source) => ({
      ...detailSource(tree, source),
      rewrites: rewrites.get(source),
      sections: withSections ? sectionsIn(prompt, source) : undefined,
    })),
    budgets: prompt.budgets.map((budget) => detailBudget(tree, budget)),
    passedOver: prompt.passedOver.map(({ path, reason, because }) => ({ path: tree.show(path), reason, because })),
  };
}
