import type { Unchecked } from "../../base/limits.ts";
import type { Budget } from "../../prompt/budget.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { PassedOver, Prompt, Source } from "../../prompt/prompt.ts";
import type { Outcome } from "./agent.ts";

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
    sources: parts.flatMap(({ sources = [] }) => sources),
    passedOver: parts.flatMap(({ passedOver = [] }) => passedOver),
    budgets: parts.flatMap(({ budgets = [] }) => budgets),
    problems: parts.flatMap(({ problems = [] }) => problems),
    unchecked: parts.flatMap(({ unchecked = [] }) => unchecked),
    assumed: parts.flatMap(({ assumed = [] }) => assumed),
    notCounted: parts.flatMap(({ notCounted = [] }) => notCounted),
  };
}

/** One request from its parts, which come in wire order. */
export function buildPrompt(head: Omit<Prompt, keyof Loaded>, parts: readonly Loaded[]): Outcome {
  const { problems, unchecked, ...body } = merged(parts);
  return { prompts: [{ ...head, ...body }], problems, unchecked };
}
