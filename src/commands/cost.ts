import type { TableReader } from "../agents/shared/agent.ts";
import { cached, maxBy } from "../base/collections.ts";
import { billedSchedules, billedSources } from "../bill/breakdown.ts";
import { onCheaperModel } from "../bill/cheaper-model.ts";
import { savingsOf } from "../bill/savings.ts";
import { billedPrompts, monthIn } from "../engine/billing.ts";
import { givenFolder, homeFolder, type OpenOptions, openSession } from "../engine/open.ts";
import type { Session } from "../engine/session.ts";
import type { Bill, CostResult } from "../findings/cost-result.ts";
import { logLibrary } from "../logs/library.ts";
import { redactAll } from "../parse/secrets.ts";
import { cents, totalOf } from "../prompt/month.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { summarizePrompt } from "./describe.ts";
import { describeMeasured, type Measured, withMeasured } from "./measured-workload.ts";

export interface CostOptions extends Omit<OpenOptions, "mode"> {
  /** The folder in which the agents start. */
  dir?: string;
  /** Take the workload from the agents' logs. */
  measured?: boolean;
  /** Called with the bytes of the logs that have been read so far, and the bytes of all. */
  onProgress?: (read: number, total: number) => void;
}

function dearestFolder(session: Session, billed: Prompt): Bill["dearest"] {
  const dollarsOf = (prompt: Prompt): number => totalOf(monthIn(session, prompt));
  const isOwn = ({ agent, profile }: Prompt): boolean => agent.id === billed.agent.id && profile === billed.profile;
  const dearest = maxBy([billed, ...session.analyze().prompts.filter(isOwn)], dollarsOf);
  const isDearer = dollarsOf(dearest) > dollarsOf(billed);
  return isDearer ? { cwd: session.tree.show(dearest.cwd), dollars: dollarsOf(dearest) } : undefined;
}

function pricedPart(session: Session, prompt: Prompt): Bill["pricedPart"] {
  const month = monthIn(session, prompt);
  const total = totalOf(month);
  return month.unpriced.length && total ? { total, unattended: cents(month.unattended) } : undefined;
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
    pricedPart: pricedPart(session, prompt),
    sources: billedSources(session.tree, prompt, workload),
    schedules: billedSchedules(prompt),
    onCheaperModel: onCheaperModel(session, prompt),
    dearest: dearestFolder(session, prompt),
  };
}

/** A month's bill for each agent and profile that is started in `cwd`, and the changes that would lower it. */
export function costSession(given: Session, cwd = given.tree.root, logs?: Measured): CostResult {
  const session = (logs ? withMeasured(given, logs.workloads) : given).but({ paths: [given.tree.root, cwd] });
  const billed = billedPrompts(session, session.analyze().prompts, cwd);
  const bills = billed.map((prompt) => ({
    ...billOf(session, prompt),
    ...(logs && { measuredFrom: describeMeasured(logs, prompt) }),
  }));
  const measured = bills.find(({ measuredFrom }) => measuredFrom);
  return redactAll({
    schemaVersion: 1,
    root: session.tree.root,
    workload: measured?.workload ?? session.workload,
    workloadOrigin: logs ? "measured" : session.config.workload ? "config" : "default",
    budget: session.policy.budget().dollars ?? null,
    bills,
    ...savingsOf(session, billed),
  });
}

/** Each trial of a saving models the agents again, and the database is read once for them all. */
function tableReader(): TableReader {
  const tables = new Map<string, Record<string, unknown>[]>();
  return (path, table) => cached(tables, `${path}\0${table}`, () => [...logLibrary().readTable(path, table)]);
}

export async function costOnDisk(options: CostOptions): Promise<{ result: CostResult; session: Session }> {
  const cwd = givenFolder(options.dir ?? options.root ?? ".", options);
  const session = openSession([cwd], options).but({ readTable: tableReader() });
  const search = { home: homeFolder(), env: process.env };
  const logs = options.measured
    ? await logLibrary().measureWorkloads(session.tree.root, search, { onProgress: options.onProgress })
    : undefined;
  return { result: costSession(session, cwd, logs), session };
}
