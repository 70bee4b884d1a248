import { ruleTable } from "../support/rule-table.ts";

const opus = "anthropic/claude-opus-4-6";
const opencode = (model: string, rest = {}) => ({ "opencode.json": { model, ...rest } });
const summariser = (model: string) => ({ agent: { compaction: { model } } });

ruleTable("compaction-model", {
  "a cheap main model": { files: opencode("anthropic/claude-sonnet-4-6") },
  "a model with no price": { files: opencode("anthropic/claude-opus-9") },
  "another model for summaries": { files: opencode(opus, summariser("anthropic/claude-sonnet-5")) },
  "no compaction": { files: opencode(opus, { compaction: { auto: false } }) },
  "an agent that offers no choice": { files: { "AGENTS.md": "Be brief." }, agents: ["deepagents"], model: opus },
  inherited: {
    files: opencode(opus),
    finds: ["opencode.json:1 info"],
    says: ["by default", "968,000 tokens, for $4.84", "agent.compaction.model"],
  },
  "the main model, named again": { files: opencode(opus, summariser(opus)), finds: ["opencode.json:5 info"] },
  "a lower threshold": {
    files: opencode("anthropic/claude-sonnet-4-6"),
    config: { rules: { "compaction-model": ["info", { inputPrice: 3 }] } },
    finds: ["opencode.json:1 info"],
  },
});
