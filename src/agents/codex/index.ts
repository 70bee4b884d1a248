import { count } from "../../base/words.ts";
import type { Prompt, Source } from "../../prompt/prompt.ts";
import { countTokens } from "../../tokens/count.ts";
import type { Agent, AgentContext, Outcome } from "../shared/agent.ts";
import { foldersWith } from "../shared/folders.ts";
import { builtinSource } from "../shared/sources.ts";
import { versionAssumptions } from "../shared/versions.ts";
import { basePrompt } from "./base-prompt.ts";
import { loadConfig } from "./config.ts";
import { BYTES_PER_TOKEN, CODEX, catalogEntry, OTHER_MODEL, RECORDED_VERSION, SIZES, TRUST_SIZES } from "./data.ts";
import { detect, isAssumed } from "./detect.ts";
import { instructionNames, loadInstructions } from "./instructions.ts";
import { loadReads } from "./reads.ts";
import { settingsOf } from "./settings.ts";
import { listSkills } from "./skill-listing.ts";

function model(context: AgentContext, cwd: string): Outcome {
  const config = loadConfig(context, cwd);
  const settings = settingsOf(context, config);
  const entry = catalogEntry(settings.model.value);
  const skills = listSkills(context, config, entry, settings.window.value);
  const instructions = loadInstructions(context, config);
  const hasInstructions = instructions.sources.some(({ text }) => text !== "");
  const servers = config.get("mcp_servers")?.entries.length;

  const optional = (name: string, tokens: number): Source[] => (tokens ? [builtinSource(name, tokens)] : []);
  const sources = [
    builtinSource("tools", entry.tools),
    ...basePrompt(context, config, entry),
    ...skills.sources,
    builtinSource("permissions", TRUST_SIZES[config.trust].permissions),
    ...optional("deferred tool names", entry === OTHER_MODEL ? 0 : SIZES.deferredList),
    ...optional("multi-agent notes", entry.multiAgent),
    ...optional("instructions header", hasInstructions ? SIZES.instructionsWrapper + countTokens(cwd) : 0),
    ...instructions.sources,
    builtinSource("environment and date", TRUST_SIZES[config.trust].environment, { changes: { when: "every day" } }),
    ...loadReads(context, config, entry),
  ];
  const prompt: Prompt = {
    agent: CODEX,
    version: context.version ?? RECORDED_VERSION,
    cwd,
    mode: context.mode,
    sources,
    passedOver: [...instructions.passedOver, ...skills.passedOver],
    budgets: [...instructions.budgets, ...skills.budgets],
    settings,
    estimate: (text) => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN),
    assumed: [
      ...versionAssumptions(context.version, RECORDED_VERSION),
      ...(context.tree.seesOutside ? [] : ["a trusted repository"]),
    ],
    notCounted: servers ? [count(servers, "MCP server")] : [],
  };
  return { prompts: [prompt], problems: config.problems };
}

export const codex: Agent = {
  ...CODEX,
  marks: "AGENTS.md, .codex/",
  detect,
  isAssumed,
  startFolders: (context) => foldersWith(context.tree, instructionNames(loadConfig(context, context.tree.root))),
  model,
};
