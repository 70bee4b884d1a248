import type { Rule } from "../src/findings/rule.ts";
import heartbeatMissesCache from "./cache/heartbeat-misses-cache.ts";
import volatileContent from "./cache/volatile-content.ts";
import invalidConfig from "./loading/invalid-config.ts";
import thinkingAdaptive from "./settings/thinking-adaptive.ts";
import thinkingHigh from "./settings/thinking-high.ts";
import basePromptSize from "./size/base-prompt-size.ts";
import overBudget from "./size/over-budget.ts";
import nearLimit from "./truncation/near-limit.ts";
import skillListingOverflow from "./truncation/skill-listing-overflow.ts";
import skippedFile from "./truncation/skipped-file.ts";
import truncatedFile from "./truncation/truncated-file.ts";

/** Among findings of one severity, this is the order from worst to mildest. */
export const RULES: readonly Rule[] = [
  invalidConfig,
  truncatedFile,
  skippedFile,
  skillListingOverflow,
  overBudget,
  nearLimit,
  heartbeatMissesCache,
  volatileContent,
  thinkingHigh,
  thinkingAdaptive,
  basePromptSize,
];
