import { joined, unique } from "../../base/collections.ts";
import type { Unchecked } from "../../base/limits.ts";
import type { Budget } from "../../prompt/budget.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { PassedOver, Prompt, Source } from "../../prompt/prompt.ts";
import type { Outcome } from "./agent.ts";
import { encodingProblems } from "./encoding.ts";

/** What a loader makes of one part of a request, such as the instruction files or the skills. */
export interface Loaded {
  /** In wire order. */
  sources?: readonly Source[];
  passedOver?: readonly PassedOver[];
  budgets?: readonly Budget[];
  problems?: readonly Problem[];
  unchecked?: readonly Unchecked[];
  assumed?: readonly string[];
  notCounted?: readonly string[];
}

/** Several parts as one, in the order given. */
export function merged(parts: readonly Loaded[]): Required<Loaded> {
  return {
    sources: joined(parts, ({ sources }) => sources),
    passedOver: joined(parts, ({ passedOver }) => passedOver),
    budgets: joined(parts, ({ budgets }) => budgets),
    problems: joined(parts, ({ problems }) => problems),
    unchecked: joined(parts, ({ unchecked }) => unchecked),
    assumed: unique(joined(parts, ({ assumed }) => assumed)),
    notCounted: unique(joined(parts, ({ notCounted }) => notCounted)),
  };
}

/** One request from its parts, which come in wire order. */
export function buildPrompt(head: Omit<Prompt, keyof Loaded>, parts: readonly Loaded[]): Outcome {
  const { sources, passedOver, budgets, problems, unchecked, assumed, notCounted } = merged(parts);
  // Reports show the limits on files before those on listings, whichever is sent first.
  const rank = ({ covers }: Budget): number => Number(covers === "listing" || covers === "description");
  const ranked = budgets.toSorted((a, b) => rank(a) - rank(b));
  // An agent that refuses such a file has said so already.
  const garbled = encodingProblems(head.agent, sources).filter(
    ({ at }) => !problems.some((problem) => problem.kind === "invalid-config" && problem.at.path === at.path),
  );
  const prompt = { prices: undefined, ...head, sources, passedOver, budgets: ranked, assumed, notCounted };
  return { prompts: [prompt], problems: [...problems, ...garbled], unchecked };
}
