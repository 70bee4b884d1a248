import type { Unchecked } from "../base/limits.ts";
import type { Place, TextFile } from "../files/text-file.ts";
import type { Manifest } from "../manifests/manifest.ts";
import type { Message, Problem } from "../prompt/problem.ts";
import type { AgentName, PassedOver, Prompt } from "../prompt/prompt.ts";
import type { Remedy } from "../prompt/remedy.ts";
import type { BlockText, Severity } from "./finding.ts";

/** The user's own limits, in tokens. */
export interface UserBudget {
  file?: number;
  mcp?: number;
  project?: number;
  total?: number;
  growth?: number;
}

/** The UTF-16 units of an MCP tool's description that an agent sends at most. */
export interface DescriptionCap {
  agent: AgentName;
  limit: number;
}

/** On how many of the last `days` each of these files changed, for those that did on `leastDays` or more. */
export type History = (paths: readonly string[], days: number, leastDays: number) => ReadonlyMap<string, number>;

export interface RuleContext {
  root: string;
  /** Every agent in every start folder. */
  prompts: readonly Prompt[];
  problems: readonly Problem[];
  manifests: readonly Manifest[];
  /** Of all agents that we know, since a server's users are not those of its repository. */
  descriptionCaps: readonly DescriptionCap[];
  /** The same prompt before the change, when there is a base to compare with. */
  previous?: (prompt: Prompt) => Prompt;
  /** The user's limits, with the overrides for a path if one is given. */
  budget(path?: string): UserBudget;
  /** What a file that an agent passed over holds. */
  passedOverFile(file: PassedOver): TextFile | undefined;
  /** From up to `most` folders, spread over the repository, one file of each ending. */
  sampleFiles(most: number): readonly string[];
  /** What our own limits have left unchecked so far. */
  gaps(): readonly Unchecked[];
  /** Empty with a shallow clone, no commits or no git. */
  history: History;
  /** A path as the user sees it. */
  show(path: string): string;
}

/** What a rule saw. Reports with the same place and subject fold into one finding, and the worst speaks for them. */
export interface Observation {
  at: Place;
  endLine?: number;
  /** The prompts in which it happens; or the agent, where no start folder matters. Empty for no agent. */
  in: readonly Prompt[] | AgentName;
  message: Message;
  remedy: Remedy;
  /** Tells reports in one file apart. It must stay the same when lines move, and hold no secret. */
  subject?: string;
  /** How bad it is, in the rule's own unit. More is worse. */
  amount?: number;
  /** It is about a whole prompt or listing, and its place is only the largest part. */
  isAboutPrompt?: boolean;
  /** It is about an agent's default, which is said once and not for each start folder. */
  isInherited?: boolean;
  /** A cap on the rule's default severity. */
  maxSeverity?: Severity;
  /** The file to change, where that is another file. */
  cause?: string;
  block?: (agents: string) => BlockText;
}

export type RuleOptions = Record<string, number>;

export interface Rule<Options extends RuleOptions = RuleOptions> {
  id: string;
  group: "size" | "truncation" | "loading" | "cache" | "settings";
  severity: Severity;
  /** When it fires, in one line. */
  summary: string;
  /** Thresholds, with their defaults. */
  options: Options;
  check(context: RuleContext, options: Options): Iterable<Observation>;
}

export function defineRule<Options extends RuleOptions>(rule: Rule<Options>): Rule<Options> {
  return rule;
}
