import type { Unchecked } from "../base/limits.ts";
import type { Place, TextFile } from "../files/text-file.ts";
import type { Manifest } from "../manifests/manifest.ts";
import type { Install } from "../prompt/install.ts";
import type { Message, Problem } from "../prompt/problem.ts";
import type { AgentName, Prompt, SourceKind } from "../prompt/prompt.ts";
import type { Remedy } from "../prompt/remedy.ts";
import type { ToolHabits } from "../prompt/tool-habits.ts";
import type { Workload } from "../prompt/workload.ts";
import type { Cause, Excess, Harm, Severity, TextLoss } from "./finding.ts";

/** The user's own limits. All but `dollars` are in tokens. */
export interface UserBudget {
  file?: number;
  mcp?: number;
  project?: number;
  total?: number;
  growth?: number;
  /** What any one of the repository's plugins adds to its users' base prompt. */
  plugin?: number;
  /** A month, for each agent and profile. */
  dollars?: number;
}

/** The UTF-16 units of an MCP tool's description that an agent sends at most. */
interface DescriptionCap {
  agent: AgentName;
  limit: number;
}

/** On how many of the last `days` each of these files changed, for those that did on `leastDays` or more. */
export type History = (paths: readonly string[], days: number, leastDays: number) => ReadonlyMap<string, number>;

/** What rules may ask about the repository's files. */
export interface Files {
  read(path: string): TextFile | undefined;
  realPath(path: string): string | undefined;
  /** Whether it is certain that nothing is there, in this clone or any other. */
  isMissing(path: string): boolean;
  isGitIgnored(path: string): boolean;
  /** The names in a folder. Empty if there is no such folder. */
  namesIn(folder: string): string[];
  /** Whether any file of the repository passes the test. */
  some(matches: (path: string) => boolean): boolean;
  /** From up to `most` folders, spread over the repository, one file of each ending. */
  sample(most: number): readonly string[];
}

/** The repository before the change that `--base` judges. */
export interface Earlier {
  /** The prompt that this one grew from. Absent where only losses are judged, and not growth. */
  promptOf?(prompt: Prompt): Prompt;
  /** The same plugin in the same agent. Absent as `promptOf` is, and undefined for a new plugin. */
  installOf?(install: Install): Install | undefined;
  /** The manifest that was at this path, following a rename. Absent as `promptOf` is, and undefined for a new one. */
  manifestOf?(path: string): Manifest | undefined;
  /** What one agent sends in one folder, before and after. `isGone` says that it is no longer in use at all. */
  pairs(): readonly { before: Prompt; after: Prompt; isGone: boolean }[];
  /** Where an earlier file is now, following a rename. */
  pathNow(path: string): string;
  pathBefore(path: string): string;
}

/** A pattern in our own config. */
export interface ConfigPattern {
  at: Place;
  /** As the user writes it: "overrides[0].files". */
  key: string;
  pattern: string;
  matches(path: string): boolean;
}

/** A disabling comment, one rule's name in it, or an entry of the baseline, that hides nothing. */
export interface UnusedSuppression {
  kind: "comment" | "baseline";
  at: Place;
  /** Absent for a comment that names no rule. */
  rule?: string;
  /** The file that a baseline's entry is about. */
  about?: string;
  /** For a name that is no rule's: a sentence that suggests one. */
  suggestion?: string;
}

export interface RuleContext {
  root: string;
  /** Every agent in every start folder. */
  prompts: readonly Prompt[];
  /** Each of the repository's plugins, in each agent that can install it. */
  installs: readonly Install[];
  problems: readonly Problem[];
  manifests: readonly Manifest[];
  /** Of all agents that we know, since a server's users are not those of its repository. */
  descriptionCaps: readonly DescriptionCap[];
  /** By the agent's id, for all agents that were recorded. */
  toolHabits: ReadonlyMap<string, ToolHabits>;
  /** Whether an agent works on the repository's code, as opposed to having a workspace or a list of files of its own. */
  sharesRepository(agent: AgentName): boolean;
  /** Whether a path lies in such a workspace, below the root. */
  isInWorkspace(path: string): boolean;
  files: Files;
  /** The user's limits, with the overrides for a path if one is given. */
  budget(path?: string): UserBudget;
  workloadOf(prompt: Prompt): Workload;
  /** What `optimize --target` allows the repository to add to any base prompt. */
  target?: number;
  /** Another rule's thresholds for a path. Undefined where the config turns it off. */
  optionsOf<Options extends RuleOptions>(rule: Rule<Options>, path: string): Options | undefined;
  configPatterns: readonly ConfigPattern[];
  /** What our own limits left unchecked. */
  unchecked: readonly Unchecked[];
  /** A path as the user sees it. */
  show(path: string): string;
  /** These three are for the rules that name them in `needs`. */
  base?: Earlier;
  /** Empty with a shallow clone, no commits or no git. */
  history?: History;
  suppressions?: readonly UnusedSuppression[];
}

/** What a rule saw. Those with the same place and subject fold into one finding, and the worst speaks for them. */
export interface Observation {
  at: Place;
  /** By default it runs to the end of its first line. */
  endLine?: number;
  endColumn?: number;
  /** The prompts in which it happens; or the agent, where no start folder matters. Empty for no agent. */
  in: readonly Prompt[] | AgentName;
  message: Message;
  /** Alternatives, best first. */
  remedies: readonly [Remedy, ...Remedy[]];
  /** Tells observations in one file apart. It must stay the same when lines move, and hold no secret. */
  subject?: string;
  /** Given by the rules that have a `measure`. A baseline stores it, so its meaning must never change. */
  harm?: Harm;
  /** What it costs a month, where that is known. More is worse here too. */
  dollars?: number;
  /** What the tokens at fault cost a month in one of its prompts. It follows prices and the workload, so it is never compared. */
  wasted?(prompt: Prompt, workload: Workload): number;
  /** A change that `cost` can price, where no remedy has edits that a tool should make. */
  whatIf?: Remedy;
  /** For a rule that loses text: which lines, or false where this observation is of something else. */
  loss?: TextLoss | false;
  /** Set where moving sections out of some files can end it. Its remedy of the kind "move" then gives way to a plan. */
  excess?: Excess;
  /** It is about a whole prompt or listing, and its place is only the largest part. */
  isAboutPrompt?: boolean;
  /** It is about an agent's default, which is said once and not for each start folder. */
  isInherited?: boolean;
  /** A cap on the rule's default severity. */
  maxSeverity?: Severity;
  cause?: Omit<Cause, "headline"> & { headline(agents: string): string };
}

/** All that the rest of the program knows about a rule. No code outside `rules/` names one. */
export interface Traits {
  /** Its findings rank first after the urgent ones, and `--strict` makes them errors. */
  losesText?: boolean;
  /** Its findings rank next. */
  costsMoney?: boolean;
  /** It is about the size of such sources, so its page explains the savings on them. */
  weighs?: SourceKind;
  /** Its `prompts` include those of the users of the repository's plugins. */
  checksPlugins?: boolean;
  /** Its findings cannot wait, so they come before any other of their severity. */
  isUrgent?: boolean;
  /** `init` leaves its findings out of the baseline. */
  isNeverAccepted?: boolean;
  /** As advice, the summary of the prompts already says it. */
  isInSummary?: boolean;
  /** It is silent about lines for which another rule has a new error, and speaks for a warning about them. */
  yieldsToErrors?: boolean;
  /** It is still right about a file that we gave up parsing, or whose bytes are not the author's text. */
  holdsFor?: readonly ("unparsed" | "undecodable")[];
  /** Stages of one fault. Going to a lower stage is no news. */
  family?: { name: string; stage: number };
  /** Git is asked only if a rule wants it, and rules about suppressions run after the others. */
  needs?: readonly ("base" | "history" | "suppressions")[];
}

/** How to tell that a rule's finding has got worse. */
export interface Measure {
  /** Its harm in words: "2,232 bytes lost". */
  describe(harm: Harm): string;
  /** The harm follows the size of the whole prompt, so a slight rise says nothing about this fault. */
  followsPrompt?: boolean;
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
  traits?: Traits;
  measure?: Measure;
  check(context: RuleContext, options: Options): Iterable<Observation>;
}

/** Such a rule judges the disabling comments and the baseline, so it runs once all the others have. */
export const isAboutSuppressions = ({ traits }: Rule): boolean => traits?.needs?.includes("suppressions") ?? false;

export function defineRule<Options extends RuleOptions>(rule: Rule<Options>): Rule<Options> {
  return rule;
}
