import type { Severity } from "../findings/finding.ts";
import type { RuleOptions, UserBudget } from "../findings/rule.ts";
import type { ConfigNode } from "../parse/node.ts";
import type { OwnPrices } from "../prompt/own-prices.ts";
import type { Workload } from "../prompt/workload.ts";

export const CONFIG_FILE = "agent-budget.config.json";
export const CONFIG_VERSION = 1;

export type Level = Severity | "off";
type RuleSetting = Level | [Level] | [Level, RuleOptions];

export interface Override {
  files: string[];
  rules?: Record<string, RuleSetting>;
  budget?: Pick<UserBudget, "file" | "mcp">;
}

/** Our own config. `schema.ts` describes each key. */
export interface Config {
  version?: typeof CONFIG_VERSION;
  agents?: Record<string, boolean | { version?: string }>;
  /** These two keep their positions, since findings and fixes point into them. `node` is the whole config. */
  customAgents?: ConfigNode;
  node?: ConfigNode;
  budget?: UserBudget;
  workload?: Partial<Workload>;
  prices?: OwnPrices;
  ignore?: string[];
  startFolders?: string[];
  rules?: Record<string, RuleSetting>;
  overrides?: Override[];
}
