import { oncePer } from "../../base/collections.ts";
import { number } from "../../base/words.ts";
import { type ConfigNode, keyName } from "../../parse/node.ts";
import type { Message, Problem } from "../../prompt/problem.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import type { ClaudeConfig } from "./config.ts";
import { misnamedKeys } from "./config-keys.ts";
import { CLAUDE_CODE, COMPACTION } from "./data.ts";
import type { ChosenModel } from "./models.ts";
import { EFFORTS } from "./thinking.ts";
import { WORKFLOW_GUIDE_TOKENS } from "./tool-data.ts";

export function ignoredSetting(node: ConfigNode, message: Message, remedy: Remedy): Problem {
  return { kind: "ignored-setting", agent: CLAUDE_CODE, at: node.place, subject: keyName(node.key), message, remedy };
}

function* layerProblems(layer: ConfigNode): Iterable<Problem> {
  yield* misnamedKeys(layer);
  const servers = layer.get("mcpServers");
  if (servers?.entries.length) {
    const text = "Move mcpServers to .mcp.json at the root of the project.";
    yield ignoredSetting(servers, (agents) => [`MCP servers in a settings file never start in ${agents}`], { text });
  }
  const effort = layer.get("effortLevel");
  if (effort && !EFFORTS.includes(effort.string ?? "")) {
    const forMax = effort.string === "max" ? ' Only CLAUDE_CODE_EFFORT_LEVEL, under env, takes "max".' : "";
    yield ignoredSetting(effort, (agents) => [`This effortLevel has no effect in ${agents}`], {
      text: `Make it "low", "medium", "high" or "xhigh".${forMax}`,
    });
  }
}

const checkLayer = oncePer((layer: ConfigNode) => [...layerProblems(layer)]);

function* thinkingProblems(config: ClaudeConfig, model: ChosenModel): Iterable<Problem> {
  const switches = [
    config.get("alwaysThinkingEnabled")?.boolean === false && config.get("alwaysThinkingEnabled"),
    config.get("env", "MAX_THINKING_TOKENS"),
    config.isOn("CLAUDE_CODE_DISABLE_ADAPTIVE_THINKING") && config.get("env", "CLAUDE_CODE_DISABLE_ADAPTIVE_THINKING"),
  ];
  for (const node of model.thinking === "always" ? switches : []) {
    if (!node) continue;
    yield ignoredSetting(
      node,
      (agents) => [`${node.key.at(-1)} has no effect in ${agents}`, `On ${model.id}, thinking is always adaptive.`],
      { text: "Remove it, and choose how much the model thinks with effortLevel." },
    );
  }
  const effort = config.user?.get("effortLevel");
  const key = ["modelSettings", model.id, "effortLevel"];
  if (model.ignoresUserEffort && effort && EFFORTS.includes(effort.string ?? "") && !config.get(...key)) {
    yield ignoredSetting(
      effort,
      (agents) => [`In your own settings, effortLevel has no effect on ${model.id} in ${agents}`],
      config.set(key, effort.string, effort.file.path),
    );
  }
}

/** The settings that do not do what they seem to. */
export function* checkConfig(config: ClaudeConfig, model: ChosenModel, hasWorkflowTool: boolean): Iterable<Problem> {
  yield* config.layers.flatMap(checkLayer);
  yield* thinkingProblems(config, model);
  const bundled = config.get("disableBundledSkills");
  if (bundled?.boolean && hasWorkflowTool) {
    yield ignoredSetting(
      bundled,
      (agents) => [
        `disableBundledSkills makes each request larger in ${agents}`,
        `The Workflow tool then carries its own guide of ${number(WORKFLOW_GUIDE_TOKENS)} tokens, more than the skills took.`,
      ],
      config.set(["disableWorkflows"], true),
    );
  }
  const window = config.get("env", "CLAUDE_CODE_AUTO_COMPACT_WINDOW");
  if (window && /^\d{1,4}[km,_.]/i.test(window.string ?? "")) {
    yield ignoredSetting(
      window,
      (agents) => [`This compaction window counts as ${number(COMPACTION.leastWindow)} tokens in ${agents}`],
      { text: "Write it in digits alone, such as 500000." },
    );
  }
}
