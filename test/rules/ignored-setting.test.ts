import { ruleTable } from "../support/rule-table.ts";

const row = (toml: string, line?: number, ...says: string[]) => ({
  files: { ".codex/config.toml": toml },
  finds: line ? [`.codex/config.toml:${line} warning`] : [],
  says,
});

ruleTable("ignored-setting", {
  "a key that we do not know": row("[tui]\nfuture = 1"),
  "a key below a table header": row("[tui]\nproject_doc_max_bytes = 1", 2, "[tui]", "above the first table"),
  "profile tables, once": row('[profiles.fast]\nmodel_reasoning_effort = "low"', 1, "--profile"),
  "a key that only the user can set": row("project_root_markers = []", 1, "~/.codex/config.toml"),
  "a fallback name with a slash": row('project_doc_fallback_filenames = [\n"A.md",\n"docs/B.md"]', 3, "slash"),
  "an effort that the model does not list": row('model = "gpt-5.5"\nmodel_reasoning_effort = "max"', 2, "xhigh"),
  "any effort on a model outside the catalog": row('model = "local"\nmodel_reasoning_effort = "minimal"'),
  "a compaction limit past 90% of the window": row("model_auto_compact_token_limit = 260000", 1, "244,800"),
  "a window past the model's": row("model_context_window = 1000000", 1, "872,000"),
  "a project config that is not trusted yet": {
    ...row("\nproject_doc_max_bytes = 65536", 2, "does not trust"),
    user: true,
  },
});
