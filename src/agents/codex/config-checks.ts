import type { FileTree } from "../../files/file-tree.ts";
import { dirname, resolveWritten } from "../../files/paths.ts";
import { type ConfigNode, keyName } from "../../parse/node.ts";
import type { Message, Problem } from "../../prompt/problem.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import { type ExpectedType, nodesAt, typeProblems } from "../shared/config-types.ts";
import { setKeyAt } from "../shared/ignored-settings.ts";
import { consequence } from "../shared/problems.ts";
import { CODEX, SANDBOXES } from "./data.ts";

/** The keys that our model reads. Codex knows many more, and only warns of one that it does not. */
const TYPES: Record<string, ExpectedType> = {
  model: "string",
  model_reasoning_effort: "string",
  model_context_window: "number",
  model_auto_compact_token_limit: "number",
  model_instructions_file: "string",
  developer_instructions: "string",
  tool_output_token_limit: "count",
  project_doc_max_bytes: "count",
  project_doc_fallback_filenames: "strings",
  project_root_markers: "strings",
  "features.omit_skill_descriptions": "boolean",
  "skills.include_instructions": "boolean",
  "skills.max_context_tokens": "positive",
  "skills.config": "array",
  "skills.config.*.enabled": "boolean",
  "projects.*.trust_level": ["trusted", "untrusted"],
  sandbox_mode: Object.keys(SANDBOXES),
  "skills.bundled.enabled": "boolean",
};

function stops(node: ConfigNode, fault: string, remedy: Remedy): Problem {
  const message: Message = (agents) => [`${fault} ${consequence("stops", agents)}`];
  return { kind: "invalid-config", agent: CODEX, at: node.place, subject: keyName(node.key), message, remedy };
}

function basePromptProblems(tree: FileTree, written: ConfigNode | undefined): Problem[] {
  if (!written?.string) return [];
  const path = resolveWritten(written.string, dirname(written.file.path), tree.home);
  if (tree.read(path)?.text.trim() === "") {
    return [
      stops(written, "An empty model_instructions_file", { text: "Write the prompt into it, or remove the key." }),
    ];
  }
  if (tree.isFile(path) || !tree.mayLookAt(path) || tree.isLink(path)) return [];
  const text = `There is no file at ${tree.show(path)}. A relative path starts at this config file's folder.`;
  return [stops(written, "A missing model_instructions_file", { text })];
}

/** What keeps Codex from starting. It checks after merging, so a bad value that a higher layer replaces does no harm. */
export function checkConfig(tree: FileTree, config: ConfigNode): Problem[] {
  const problems = typeProblems(CODEX, config, TYPES, "stops");
  const profile = config.get("profile");
  if (profile) {
    const text = "Remove it. A profile is now a file of its own, NAME.config.toml, chosen with --profile NAME.";
    problems.push(stops(profile, "A top-level profile key", { text }));
  }
  const policy = config.get("approval_policy");
  if (policy?.string !== undefined && !["on-request", "on-failure", "never"].includes(policy.string)) {
    const fault =
      policy.string === "untrusted" ? 'The retired approval_policy "untrusted"' : "The value of approval_policy";
    problems.push(stops(policy, fault, { text: 'Make it "on-request" or "never", or remove it.' }));
  }
  const effort = config.get("model_reasoning_effort");
  if (effort?.string === "") {
    problems.push(stops(effort, "An empty model_reasoning_effort", { text: "Remove it.", edits: [setKeyAt(effort)] }));
  }
  for (const entry of nodesAt(config, "skills.config.*").filter(
    (node) => node.type === "object" && !node.get("enabled"),
  )) {
    problems.push(
      stops(entry, "A [[skills.config]] entry without enabled", { text: "Add enabled = true or enabled = false." }),
    );
  }
  return [...problems, ...basePromptProblems(tree, config.get("model_instructions_file"))];
}
