import { RULES } from "../../rules/index.ts";
import type { TableReader } from "../agents/shared/agent.ts";
import type { Config } from "../config/config.ts";
import { isConfigPath, loadConfig } from "../config/load.ts";
import { Policy } from "../config/policy.ts";
import type { ChangeSet } from "../edits/edit.ts";
import type { FileTree } from "../files/file-tree.ts";
import type { TextFile } from "../files/text-file.ts";
import type { Earlier, History, Rule, Traits } from "../findings/rule.ts";
import type { Prompt } from "../prompt/prompt.ts";
import type { Environment, Server, ToolList } from "../prompt/server.ts";
import { DEFAULT_WORKLOAD, type Workload } from "../prompt/workload.ts";
import { type Analysis, analyze } from "./analysis.ts";
import { type Modelled, type ModelOptions, modelAgents, type Starts } from "./model.ts";

/** What a run looks at. */
export interface Setup extends ModelOptions {
  tree: FileTree;
  /** Edits that lie over the tree, in memory. */
  changes?: ChangeSet;
  /** Our config, where it is not the tree's own: a file that was named, or another tree's config. */
  configFile?: TextFile;
  config?: Config;
  /** Only the findings at, or caused by, these absolute paths are wanted. None means all. */
  paths?: readonly string[];
  /** A cap, from the command line, on the tokens that the repository adds to any base prompt. */
  target?: number;
  env?: Environment;
  /** Where tool lists come from, if not from the lock file. */
  toolsOf?: (server: Server) => ToolList | undefined;
  /** Lets agents read what they keep in a database, such as scheduled jobs. */
  readTable?: TableReader;
  history?: History;
  /** Gives a session's view of the revision that it is compared with. */
  base?: (session: Session) => Earlier;
  /** A prompt's workload, where the logs give one in place of the config's. */
  measuredWorkload?: (prompt: Prompt) => Workload | undefined;
  rules?: readonly Rule[];
}

/** One run. It never changes: to ask about other files, make another from it, which shares all that is the same. */
export class Session {
  readonly setup: Setup;
  readonly tree: FileTree;
  readonly config: Config;
  readonly policy: Policy;
  readonly rules: readonly Rule[];
  /** Every change that was made in memory, against the files as they were first. */
  readonly changes: ChangeSet;
  #analysis: Analysis | undefined;

  constructor(setup: Setup) {
    const { tree, changes = new Map() as ChangeSet, configFile, config, rules = RULES } = setup;
    const overlay = [...changes].map(([path, { after }]) => [path, after] as const);
    this.setup = setup;
    this.changes = changes;
    this.tree = changes.size ? tree.over(tree.store.withFiles(overlay)) : tree;
    const named = configFile && changes.has(configFile.path) ? this.tree.read(configFile.path) : configFile;
    this.config = config ?? loadConfig(this.tree, named);
    this.policy = new Policy(this.tree, this.config);
    this.rules = rules;
  }

  /** Runs the agents' models alone. */
  model(starts: Starts, options?: ModelOptions): Modelled {
    return modelAgents(this, { ...this.setup, ...options }, starts);
  }

  /** Every agent in every start folder, and what the rules make of them. */
  analyze(): Analysis {
    this.#analysis ??= analyze(this);
    return this.#analysis;
  }

  get workload(): Workload {
    return { ...DEFAULT_WORKLOAD, ...this.config.workload };
  }

  readonly workloadOf = (prompt: Prompt): Workload => this.setup.measuredWorkload?.(prompt) ?? this.workload;

  /** A baseline may name a rule that there no longer is. */
  readonly rule = (id: string): Rule | undefined => this.rules.find((rule) => rule.id === id);
  readonly traitsOf = (id: string): Traits => this.rule(id)?.traits ?? {};

  /** The same run with something else in place. It keeps this one's config unless `config` says otherwise. */
  but(setup: Partial<Setup>): Session {
    return new Session({ ...this.setup, config: this.config, ...(setup.tree && { changes: undefined }), ...setup });
  }

  /** The run as it would be after some changes. They join the earlier ones in one overlay, so no chain builds up. */
  with(changes: ChangeSet): Session {
    const all = new Map(this.changes);
    for (const [path, change] of changes)
      all.set(path, { before: (all.get(path) ?? change).before, after: change.after });
    const isOurs = (path: string): boolean => path === this.setup.configFile?.path || isConfigPath(this.tree, path);
    return this.but({ changes: all, config: [...changes.keys()].some(isOurs) ? undefined : this.config });
  }
}
