import type { ConfigNode } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import { allTyped, type ExpectedType, either, nodesAt, tableWith } from "../shared/config-types.ts";
import { misnamedIn } from "../shared/misnamed-keys.ts";
import { CODEX, SANDBOXES } from "./data.ts";

// The top-level keys and their kinds are those that the recorded version names in its errors. Deeper ones are from the source.

const EVENTS = `PreToolUse PermissionRequest PostToolUse PreCompact PostCompact SessionStart SessionEnd UserPromptSubmit
  SubagentStart SubagentStop Stop`.split(/\s+/);

const AGENT_SETTINGS = `enabled max_threads max_concurrent_threads_per_session max_depth default_subagent_model
  default_subagent_reasoning_effort job_max_runtime_seconds interrupt_message`.split(/\s+/);

const anything: ExpectedType = { words: "", holds: () => true };

/** A value of another type stops Codex, or drops the subagent whose file holds it. */
export const CONFIG_TYPES: Record<string, ExpectedType> = {
  ...allTyped(
    "string",
    `apps_mcp_product_sku chatgpt_base_url cli_auth_credentials_store compact_prompt default_permissions
     developer_instructions experimental_compact_prompt_file experimental_realtime_start_instructions
     experimental_realtime_webrtc_call_base_url experimental_realtime_ws_backend_prompt experimental_realtime_ws_base_url
     experimental_realtime_ws_model experimental_realtime_ws_startup_context experimental_thread_store_endpoint
     forced_login_method instructions js_repl_node_path log_dir mcp_oauth_callback_url mcp_oauth_credentials_store model
     model_auto_compact_token_limit_scope model_catalog_json model_instructions_file model_provider model_reasoning_effort
     openai_base_url oss_provider plan_mode_reasoning_effort review_model service_tier sqlite_home`,
  ),
  ...allTyped(
    "boolean",
    `allow_login_shell allow_symlinked_codex_home check_for_update_on_startup disable_paste_burst
     experimental_use_unified_exec_tool hide_agent_reasoning include_apps_instructions
     include_collaboration_mode_instructions include_environment_context include_permissions_instructions
     show_raw_agent_reasoning suppress_unstable_features_warning`,
  ),
  ...allTyped(
    "count",
    `background_terminal_max_timeout mcp_oauth_callback_port mcp_optional_startup_grace_ms
     model_post_turn_compact_threshold_percent project_doc_max_bytes thread_unload_delay_secs tool_output_token_limit`,
  ),
  ...allTyped("number", "model_context_window model_auto_compact_token_limit"),
  ...allTyped("strings", "js_repl_node_module_dirs notify project_doc_fallback_filenames project_root_markers"),
  ...allTyped(
    "object",
    `agents analytics apps audio auto_review browser_use cloud computer_use desktop experimental_thread_store features
     feedback ghost_snapshot goals history hooks marketplaces mcp_enterprise_managed_auth mcp_servers memories
     model_providers notice orchestrator otel permissions plugins profiles projects realtime responses_api_metadata
     rollout_trace sandbox_workspace_write shell_environment_policy skills tool_suggest tools tui windows`,
  ),
  ...allTyped(anything, "approval_policy profile forced_chatgpt_workspace_id"),
  approvals_reviewer: ["user", "auto_review", "guardian_subagent"],
  file_opener: ["vscode", "vscode-insiders", "windsurf", "cursor", "none"],
  model_reasoning_summary: ["auto", "concise", "detailed", "none"],
  model_verbosity: ["low", "medium", "high"],
  personality: ["none", "friendly", "pragmatic"],
  sandbox_mode: Object.keys(SANDBOXES),
  web_search: either(["disabled", "cached", "live"], ["indexed"]),

  "agents.*": {
    words: "a table that describes a subagent, or remove it",
    holds: ({ key, type }) => type === "object" || AGENT_SETTINGS.includes(String(key.at(-1))),
  },
  ...allTyped("positive", "agents.max_threads agents.max_concurrent_threads_per_session skills.max_context_tokens"),
  ...allTyped("string", "agents.*.description agents.*.config_file history.persistence"),
  "features.*": either("boolean", "object"),
  ...allTyped("array", EVENTS.join(" "), "hooks."),
  ...Object.fromEntries(
    EVENTS.flatMap((event) => [
      [`hooks.${event}.*.hooks.*`, tableWith("type")],
      [`hooks.${event}.*.hooks.*.type`, ["command", "mcp_tool", "prompt", "agent"]],
    ]),
  ),
  ...allTyped("number", "startup_timeout_sec startup_timeout_ms tool_timeout_sec", "mcp_servers.*."),
  "model_providers.*.wire_api": ["responses"],
  "plugins.*": { words: "a table, with enabled = true or false in it", holds: ({ type }) => type === "object" },
  "projects.*.trust_level": ["trusted", "untrusted"],
  "sandbox_workspace_write.writable_roots": "strings",
  "shell_environment_policy.inherit": ["core", "all", "none"],
  "skills.config": "array",
  ...allTyped(
    "boolean",
    `agents.enabled plugins.*.enabled sandbox_workspace_write.network_access skills.bundled.enabled
     skills.config.*.enabled skills.include_instructions`,
  ),
};

export const CONFIG_KEYS = Object.keys(CONFIG_TYPES).filter((key) => !key.includes("."));

/** The keys of a server that belong to the other way of reaching it. */
export function strayServerKeys(server: ConfigNode): ConfigNode[] {
  const stray = server.get("command")
    ? ["url", "bearer_token_env_var", "http_headers", "env_http_headers"]
    : ["args", "env", "env_vars", "cwd"];
  const isReachable = server.get("command") ?? server.get("url");
  return isReachable ? [...stray, "bearer_token"].flatMap((key) => server.get(key) ?? []) : [];
}

const FOREIGN = {
  mcp: "mcp_servers",
  reasoning_effort: "model_reasoning_effort",
  context_window: "model_context_window",
  experimental_instructions_file: "model_instructions_file",
  omit_skill_descriptions: "features.omit_skill_descriptions",
  enabledPlugins: "plugins",
};

const SERVER_KEYS = {
  known: ["command", "args", "env", "url", "enabled", "enabled_tools", "disabled_tools", "http_headers"],
  foreign: {
    environment: "env",
    headers: "http_headers",
    includeTools: "enabled_tools",
    excludeTools: "disabled_tools",
  },
};

/** Codex only warns of a key that it does not know. These are the ones that it would read under another name. */
export function misnamedKeys(layer: ConfigNode): Problem[] {
  return [
    ...misnamedIn(CODEX, layer, { known: CONFIG_KEYS, foreign: FOREIGN }),
    ...misnamedIn(CODEX, layer.get("hooks"), { known: EVENTS }),
    ...nodesAt(layer, "mcp_servers.*").flatMap((server) => misnamedIn(CODEX, server, SERVER_KEYS)),
  ];
}
