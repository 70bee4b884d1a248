import type { Rule } from "../src/findings/rule.ts";
import cacheDisabled from "./cache/cache-disabled.ts";
import heartbeatMissesCache from "./cache/heartbeat-misses-cache.ts";
import prefixChurn from "./cache/prefix-churn.ts";
import remoteInstructions from "./cache/remote-instructions.ts";
import unpinnedMcp from "./cache/unpinned-mcp.ts";
import volatileContent from "./cache/volatile-content.ts";
import volatileHook from "./cache/volatile-hook.ts";
import volatilePrefix from "./cache/volatile-prefix.ts";
import alteredText from "./loading/altered-text.ts";
import brokenImport from "./loading/broken-import.ts";
import deadLink from "./loading/dead-link.ts";
import ignoredSetting from "./loading/ignored-setting.ts";
import invalidConfig from "./loading/invalid-config.ts";
import invalidFrontmatter from "./loading/invalid-frontmatter.ts";
import invalidMcpManifest from "./loading/invalid-mcp-manifest.ts";
import pluginSideEffect from "./loading/plugin-side-effect.ts";
import secretInPrompt from "./loading/secret-in-prompt.ts";
import shadowedFile from "./loading/shadowed-file.ts";
import skillSpec from "./loading/skill-spec.ts";
import toolSpec from "./loading/tool-spec.ts";
import uncheckedFile from "./loading/unchecked-file.ts";
import unevenAgents from "./loading/uneven-agents.ts";
import unmatchedGlob from "./loading/unmatched-glob.ts";
import unreadFile from "./loading/unread-file.ts";
import unusedSuppression from "./loading/unused-suppression.ts";
import compactionDisabled from "./settings/compaction-disabled.ts";
import compactionModel from "./settings/compaction-model.ts";
import eagerTools from "./settings/eager-tools.ts";
import heartbeatCost from "./settings/heartbeat-cost.ts";
import imageSize from "./settings/image-size.ts";
import longContextTier from "./settings/long-context-tier.ts";
import postCompactionSections from "./settings/post-compaction-sections.ts";
import pricingOverride from "./settings/pricing-override.ts";
import pruningDisabled from "./settings/pruning-disabled.ts";
import scheduledJobCost from "./settings/scheduled-job-cost.ts";
import thinkingAdaptive from "./settings/thinking-adaptive.ts";
import thinkingHigh from "./settings/thinking-high.ts";
import toolOutputCap from "./settings/tool-output-cap.ts";
import unboundedCommand from "./settings/unbounded-command.ts";
import baseExceedsCompaction from "./size/base-exceeds-compaction.ts";
import basePromptSize from "./size/base-prompt-size.ts";
import duplicateContent from "./size/duplicate-content.ts";
import duplicateTool from "./size/duplicate-tool.ts";
import estimateGap from "./size/estimate-gap.ts";
import mcpToolBudget from "./size/mcp-tool-budget.ts";
import mcpUnmeasured from "./size/mcp-unmeasured.ts";
import onDemandGrowth from "./size/on-demand-growth.ts";
import overBudget from "./size/over-budget.ts";
import unscopedRule from "./size/unscoped-rule.ts";
import nearLimit from "./truncation/near-limit.ts";
import newlyLostText from "./truncation/newly-lost-text.ts";
import skillListingOverflow from "./truncation/skill-listing-overflow.ts";
import skippedFile from "./truncation/skipped-file.ts";
import truncatedDescription from "./truncation/truncated-description.ts";
import truncatedFile from "./truncation/truncated-file.ts";

/** The order is that of the docs, and changes no result. */
export const RULES: readonly Rule[] = [
  secretInPrompt,
  invalidConfig,
  invalidMcpManifest,
  truncatedFile,
  skippedFile,
  newlyLostText,
  skillListingOverflow,
  invalidFrontmatter,
  baseExceedsCompaction,
  overBudget,
  shadowedFile,
  unreadFile,
  brokenImport,
  unmatchedGlob,
  deadLink,
  unevenAgents,
  truncatedDescription,
  alteredText,
  ignoredSetting,
  pluginSideEffect,
  postCompactionSections,
  nearLimit,
  cacheDisabled,
  heartbeatMissesCache,
  heartbeatCost,
  scheduledJobCost,
  volatileContent,
  volatileHook,
  prefixChurn,
  remoteInstructions,
  thinkingHigh,
  thinkingAdaptive,
  compactionDisabled,
  longContextTier,
  eagerTools,
  toolOutputCap,
  imageSize,
  pricingOverride,
  basePromptSize,
  mcpToolBudget,
  duplicateTool,
  toolSpec,
  unscopedRule,
  duplicateContent,
  onDemandGrowth,
  volatilePrefix,
  unpinnedMcp,
  unboundedCommand,
  compactionModel,
  pruningDisabled,
  mcpUnmeasured,
  estimateGap,
  skillSpec,
  uncheckedFile,
  unusedSuppression,
];
