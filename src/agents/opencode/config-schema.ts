// The config schema in the source of 1.19.5. It is not strict, so an unknown key is no fault; a wrong value is fatal.
import { once } from "../../base/collections.ts";
import { allTyped, type ExpectedType, either, tableWith, type ValueType } from "../shared/config-types.ts";

const THEME_COLORS = ["primary", "secondary", "accent", "success", "warning", "error", "info"];
const MODALITIES = ["text", "audio", "image", "video", "pdf"];
const MODEL = "provider.*.models.*.";

const FALSE: ValueType = { words: "false", holds: ({ boolean }) => boolean === false };
const COLOR: ValueType = {
  words: `a color such as "#22aa66", in quotes, or one of ${THEME_COLORS.join(", ")}`,
  holds: ({ string = "" }) => /^#[\da-f]{6}$/i.test(string) || THEME_COLORS.includes(string),
};
const PLUGIN_WITH_OPTIONS: ValueType = {
  words: "a name and a table of options",
  holds: ({ items }) => items.length === 2 && items[0]?.type === "string" && items[1]?.type === "object",
};
const LANGUAGE_SERVER: ValueType = {
  words: 'a table with "command", or with "disabled": true',
  holds: (node) => Boolean(node.get("disabled")?.boolean || node.get("command")),
};

export const configTypes = once(
  (): Record<string, ExpectedType> => ({
    ...allTyped(
      "object",
      `agent attachment attachment.image command compaction enterprise experimental mcp mode provider provider.*
    provider.*.models provider.*.models.* provider.*.options reference references server skills tool_output tools watcher`,
    ),
    ...allTyped(either("object", "boolean"), "formatter lsp"),
    ...allTyped(
      "string",
      "$schema default_agent enterprise.url model server.hostname server.mdnsDomain shell small_model username",
    ),
    ...allTyped(
      "boolean",
      `attachment.image.auto_resize autoshare compaction.auto compaction.prune experimental.batch_tool
    experimental.continue_loop_on_deny experimental.disable_paste_summary experimental.openTelemetry formatter.*.disabled
    server.mdns snapshot`,
    ),
    ...allTyped(
      "strings",
      `disabled_providers enabled_providers experimental.primary_tools formatter.*.command formatter.*.extensions
    instructions server.cors skills.paths skills.urls watcher.ignore`,
    ),
    ...allTyped("count", "compaction.preserve_recent_tokens compaction.reserved compaction.tail_turns subagent_depth"),
    ...allTyped(
      "positive",
      `attachment.image.max_base64_bytes attachment.image.max_height attachment.image.max_width experimental.mcp_timeout
    server.port tool_output.max_bytes tool_output.max_lines`,
    ),
    ...allTyped("string", "api id name npm options.apiKey options.baseURL options.enterpriseUrl", "provider.*."),
    ...allTyped("strings", "blacklist env whitelist", "provider.*."),
    ...allTyped(either("positive", FALSE), "chunkTimeout headerTimeout timeout", "provider.*.options."),
    ...allTyped("object", "headers modalities options provider variants variants.*", MODEL),
    ...allTyped("string", "family headers.* id name provider.api provider.npm release_date", MODEL),
    ...allTyped("boolean", "attachment experimental reasoning temperature tool_call", MODEL),
    ...allTyped("array", "modalities.input modalities.output reasoning_options", MODEL),
    ...allTyped(MODALITIES, "modalities.input.* modalities.output.*", MODEL),
    ...allTyped(tableWith("input", "output"), "cost cost.context_over_200k", MODEL),
    ...allTyped(
      "number",
      "cost.cache_read cost.cache_write cost.input cost.output limit.context limit.input limit.output",
      MODEL,
    ),
    [`${MODEL}limit`]: tableWith("context", "output"),
    [`${MODEL}status`]: ["alpha", "beta", "deprecated", "active"],
    "provider.*.options.setCacheKey": "boolean",
    autoupdate: either("boolean", ["notify"]),
    "command.*": tableWith("template"),
    "formatter.*": "object",
    layout: ["auto", "stretch"],
    logLevel: ["DEBUG", "INFO", "WARN", "ERROR"],
    "lsp.*": LANGUAGE_SERVER,
    "lsp.*.command": "strings",
    plugin: "array",
    "plugin.*": either("string", PLUGIN_WITH_OPTIONS),
    share: ["manual", "auto", "disabled"],
  }),
);

export const AGENT_TYPES: Record<string, ExpectedType> = {
  ...allTyped("string", "description model prompt variant"),
  ...allTyped("object", "options tools"),
  ...allTyped("boolean", "disable hidden"),
  ...allTyped("number", "temperature top_p"),
  ...allTyped("positive", "maxSteps steps"),
  color: COLOR,
  mode: ["subagent", "primary", "all"],
};

export const COMMAND_TYPES: Record<string, ExpectedType> = {
  ...allTyped("string", "agent description model template variant"),
  subtask: "boolean",
};

/** These take an action alone, where other tools also take a table of patterns. */
export const PLAIN_PERMISSIONS = ["doom_loop", "question", "todowrite", "webfetch", "websearch"];
