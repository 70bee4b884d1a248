import { oncePer } from "../../base/collections.ts";
import { number } from "../../base/words.ts";
import { child } from "../../files/paths.ts";
import { type TextFile, topOf } from "../../files/text-file.ts";
import { type ConfigNode, keyName } from "../../parse/node.ts";
import type { Message, Problem } from "../../prompt/problem.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import type { AgentContext } from "../shared/agent.ts";
import { type ClaudeConfig, parseConfig } from "./config.ts";
import { CLAUDE_CODE, COMPACTION } from "./data.ts";
import type { ChosenModel } from "./models.ts";
import { EFFORTS } from "./thinking.ts";
import { WORKFLOW_GUIDE_TOKENS } from "./tool-data.ts";

export function ignoredSetting(node: ConfigNode, message: Message, remedy: Remedy): Problem {
  return { kind: "ignored-setting", agent: CLAUDE_CODE, at: node.place, subject: keyName(node.key), message, remedy };
}

function* layerProblems(layer: ConfigNode): Iterable<Problem> {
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
      {
        text: `Set ${keyName(key)} to "${effort.string}".`,
        edits: [{ path: effort.file.path, key, value: effort.string }],
      },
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
      {
        text: "Set disableWorkflows to true as well.",
        edits: [{ ...config.targetOf("disableWorkflows"), value: true }],
      },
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

const unreadAtRoot = oncePer((file: TextFile): Problem[] => {
  if (!parseConfig(file).node?.without("$schema").entries.length) return [];
  return [
    {
      kind: "ignored-setting",
      agent: CLAUDE_CODE,
      at: topOf(file.path),
      subject: "started in a subfolder",
      message: (agents) => [`These settings do not apply when ${agents} is started in a subfolder`],
      remedy: { text: "Start it at the root, or give the subfolder a .claude/settings.json of its own." },
      maxSeverity: "info",
    },
  ];
});

/** Shared settings are read from the working directory alone. */
export function rootSettingsProblems({ tree }: AgentContext, { gitRoot }: ClaudeConfig, cwd: string): Problem[] {
  if (!gitRoot || gitRoot === tree.home || tree.isFile(child(cwd, ".claude/settings.json"))) return [];
  const file = tree.read(child(gitRoot, ".claude/settings.json"));
  return file ? unreadAtRoot(file) : [];
}
