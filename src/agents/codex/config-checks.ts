import type { FileTree } from "../../files/file-tree.ts";
import { dirname, resolveWritten } from "../../files/paths.ts";
import { type ConfigNode, keyName } from "../../parse/node.ts";
import type { Message, Problem } from "../../prompt/problem.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import { nodesAt, typeProblems } from "../shared/config-types.ts";
import { setKeyAt } from "../shared/ignored-settings.ts";
import { consequence } from "../shared/problems.ts";
import { CONFIG_TYPES, strayServerKeys } from "./config-schema.ts";
import { CODEX } from "./data.ts";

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
  const problems = typeProblems(CODEX, config, CONFIG_TYPES, "stops");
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
  for (const node of nodesAt(config, "mcp_servers.*").flatMap(strayServerKeys)) {
    const text =
      node.key.at(-1) === "bearer_token"
        ? "Put the token in a variable, and name that in bearer_token_env_var."
        : "Remove it. A server has either a command with args and env, or a url with headers.";
    problems.push(stops(node, `The key ${keyName(node.key)}`, { text }));
  }
  const reserved = config.get("model_providers", "openai");
  if (reserved) problems.push(stops(reserved, 'A provider named "openai"', { text: "Give yours another name." }));
  return [...problems, ...basePromptProblems(tree, config.get("model_instructions_file"))];
}
