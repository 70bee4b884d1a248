import type { ConfigNode } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import { type ExpectedType, typeProblems } from "../shared/config-types.ts";
import { CODEX } from "./data.ts";

/** The keys that our model reads. Codex knows many more, and only warns of one that it does not. */
const TYPES: Record<string, ExpectedType> = {
  model: "string",
  model_reasoning_effort: "string",
  model_context_window: "count",
  model_auto_compact_token_limit: "count",
  model_instructions_file: "string",
  developer_instructions: "string",
  tool_output_token_limit: "count",
  project_doc_max_bytes: "count",
  project_doc_fallback_filenames: "strings",
  project_root_markers: "strings",
  "features.omit_skill_descriptions": "boolean",
  "skills.include_instructions": "boolean",
  "skills.max_context_tokens": "count",
  "skills.bundled.enabled": "boolean",
};

/** What in one layer keeps Codex from starting. */
export function checkConfig(layer: ConfigNode): Problem[] {
  const problems = typeProblems(CODEX, layer, TYPES, "stops");
  const profile = layer.get("profile");
  if (profile) {
    problems.push({
      kind: "invalid-config",
      agent: CODEX,
      at: profile.place,
      message: (agents) => `A top-level profile key stops ${agents} from starting`,
      remedy: {
        text: "Remove it. A profile is now a file of its own, NAME.config.toml, chosen with --profile NAME.",
        changes: [{ path: profile.file.path, key: profile.key, value: undefined }],
      },
    });
  }
  return problems;
}
