import { maxBy } from "../base/collections.ts";
import { billedSchedules, billedSources } from "../bill/breakdown.ts";
import { onCheaperModel } from "../bill/cheaper-model.ts";
import { savingsOf } from "../bill/savings.ts";
import { billedPrompts, monthIn } from "../engine/billing.ts";
import { givenFolder, type OpenOptions, openSession } from "../engine/open.ts";
import type { Session } from "../engine/session.ts";
import type { Bill, CostResult } from "../findings/cost-result.ts";
import { redactAll } from "../parse/secrets.ts";
import { totalOf } from "../prompt/month.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { summarizePrompt } from "./describe.ts";

export interface CostOptions extends Omit<OpenOptions, "mode"> {
  /** The folder in which the agents start. */
  dir?: string;
  /** Take the workload from the agents' logs. */
  measured?: boolean;
}

function dearestFolder(session: Session, billed: Prompt): Bill["dearest"] {
  const dollarsOf = (prompt: Prompt): number => totalOf(monthIn(session, prompt));
  const isOwn = ({ agent, profile }: Prompt): boolean => agent.id === billed.agent.id && profile === billed.profile;
  const dearest = maxBy([billed, ...session.analyze().prompts.filter(isOwn)], dollarsOf);
  const isDearer = dollarsOf(dearest) > dollarsOf(billed);
  return isDearer ? { cwd: session.tree.show(dearest.cwd), dollars: dollarsOf(dearest) } : undefined;
}

function billOf(session: Session, prompt: Prompt): Bill {
  const workload = session.workloadOf(prompt);
  const { model, tokens, thinking, mode, dollars, ...summary } = summarizePrompt(session, prompt);
  return {
    ...summary,
    model: model?.value ?? null,
    tokens: tokens.total,
    workload,
    dollars,
    sources: billedSources(session.tree, prompt, workload),
    schedules: billedSchedules(prompt),
    onCheaperModel: onCheaperModel(session, prompt),
    dearest: dearestFolder(session, prompt),
  };
}

/** A month's bill for each agent and profile that is started in `cwd`, and the changes that would lower it. */
export function costSession(given: Session, cwd = given.tree.root): CostResult {
  const session = given.but({ paths: [given.tree.root, cwd] });
  const billed = billedPrompts(session, session.analyze().prompts, cwd);
  return redactAll({
    schemaVersion: 1,
    root: session.tree.root,
    workload: session.workload,
    workloadOrigin: session.config.workload ? "config" : "default",
    budget: session.policy.budget().dollars ?? null,
    bills: billed.map((prompt) => billOf(session, prompt)),
    ...savingsOf(session, billed),
  });
}

export async function costOnDisk(options: CostOptions): Promise<{ result: CostResult; session: Session }> {
  const cwd = givenFolder(options.dir ?? options.root ?? ".", options);
  const session = openSession([cwd], options);
  return { result: costSession(session, cwd), session };
}
