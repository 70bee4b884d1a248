import { sum } from "../../../base/collections.ts";
import { child } from "../../../files/paths.ts";
import type { TextFile } from "../../../files/text-file.ts";
import { budgetOf } from "../../../prompt/budget.ts";
import { parseModelId } from "../../../prompt/model-id.ts";
import type { Source } from "../../../prompt/prompt.ts";
import { automaticCaching } from "../../../prompt/routes.ts";
import type { Caching, Setting } from "../../../prompt/settings.ts";
import type { AgentContext, Outcome } from "../../shared/agent.ts";
import { readAll } from "../../shared/file-lists.ts";
import { buildPrompt, type Loaded, merged } from "../../shared/loaded.ts";
import { modeAssumptions } from "../../shared/modes.ts";
import { modelSetting, settingOf } from "../../shared/settings.ts";
import { builtinSource, fileSource } from "../../shared/sources.ts";
import { unfollowedImports } from "../../shared/unfollowed-imports.ts";
import { versionAssumptions } from "../../shared/versions.ts";
import { COPILOT } from "../data.ts";
import { misplacedFiles } from "../misplaced.ts";
import { BUILTIN_SKILLS, DEFAULT_MODEL, READ_BYTES, RECORDED_VERSION, SIZES, sizesOf } from "./data.ts";
import { filesEndingIn } from "./folders.ts";
import { loadInstructions } from "./instructions.ts";
import { loadServers } from "./mcp.ts";
import type { PluginParts } from "./plugin-parts.ts";
import { loadPlugins } from "./plugins.ts";
import { listSkills } from "./skills.ts";
import { type Start, startIn } from "./start.ts";
import { listSubagents } from "./subagents.ts";

function modelOf({ context, settings }: Start): Setting<string> {
  const value = context.model ? undefined : context.env.COPILOT_MODEL;
  if (value) return { name: "COPILOT_MODEL", value, origin: "environment" };
  return modelSetting(context, settings?.get("model"), DEFAULT_MODEL);
}

/** It refuses a larger file whole, and tells the model to read a range. */
function readSource(file: TextFile): Source {
  const wanted = Buffer.byteLength(file.text);
  if (wanted <= READ_BYTES) return fileSource(file, { kind: "other", load: "on-demand" });
  const claims = [{ path: file.path, wanted, spent: 0 }];
  const budget = budgetOf({ name: "one read", covers: "file", unit: "byte", limit: READ_BYTES, claims });
  return fileSource(file, { kind: "other", load: "on-demand", kept: [], cut: { budget, amount: wanted } });
}

function sessionHooks({ context: { tree }, top, home }: Start, plugins: readonly PluginParts[]): Loaded {
  const files = [
    ...[child(home, "hooks"), child(top, ".github/hooks")].flatMap((folder) => filesEndingIn(tree, folder, ".json")),
    ...plugins.flatMap(({ plugin }) =>
      readAll(
        tree,
        ["hooks.json", "hooks/hooks.json"].map((name) => child(plugin.root, name)),
      ),
    ),
  ];
  return files.some(({ text }) => /"sessionStart"/i.test(text)) ? { notCounted: ["the output of session hooks"] } : {};
}

/** An import in one of these is for the agent that owns the file. */
const isBorrowed = ({ path = "" }: Source): boolean => /\/GEMINI\.md$|\/\.claude\/|\/CLAUDE\.md$/.test(path);

export function modelCli(context: AgentContext, cwd: string): Outcome {
  const { tree, mode, reads } = context;
  const start = startIn(context, cwd);
  const model = modelOf(start);
  const sizes = sizesOf(model.value);
  const isClaude = parseModelId(model.value).name.startsWith("claude");
  const caching: Caching = isClaude ? { mode: "breakpoints", lifetimeSeconds: 300 } : automaticCaching(model.value);
  const { plugins, ...pluginFaults } = loadPlugins(start);
  const builtin = (...args: Parameters<typeof builtinSource>): Loaded => ({ sources: [builtinSource(...args)] });
  const { notice, ...servers } = loadServers(start, plugins, sizes, isClaude);
  const tools = merged([builtin("tools", sizes.tools), listSubagents(start, plugins), servers]);
  const instructions = loadInstructions(start);
  const named = SIZES.opening + SIZES.environment + SIZES.closing + SIZES.message;
  const guidance = sizes.prose - named - sum(BUILTIN_SKILLS, ({ tokens }) => tokens);
  const sent = (load: Source["load"]): Source[] => instructions.sources.filter((source) => source.load === load);
  const imports = unfollowedImports(tree, COPILOT, sent("start")).filter(
    ({ at }) =>
      !instructions.sources.some((source) => source.path === at.path && (isBorrowed(source) || source.importedBy)),
  );
  const settings = {
    model,
    thinking: settingOf("effortLevel", sizes.thinking),
    caching: settingOf("prompt cache", caching),
  };
  const version = context.version ?? RECORDED_VERSION;
  return buildPrompt({ agent: COPILOT, version, cwd, mode, profile: "CLI", settings }, [
    start.faults,
    pluginFaults,
    {
      ...tools,
      sources: tools.sources.map((source, index, { length }) =>
        isClaude && index === length - 1 ? { ...source, breakpoint: true } : source,
      ),
    },
    builtin("system prompt", SIZES.opening, { breakpoint: isClaude }),
    builtin("environment", SIZES.environment),
    listSkills(start, plugins),
    builtin("guidance on tools", guidance),
    { ...instructions, sources: sent("start") },
    builtin("session block", SIZES.closing, { breakpoint: isClaude, changes: { when: "in every session" } }),
    builtin("date and time", SIZES.message),
    { sources: [...notice, ...readAll(tree, reads).map(readSource), ...sent("on-demand")] },
    sessionHooks(start, plugins),
    {
      passedOver: misplacedFiles(tree),
      problems: imports,
      assumed: [...versionAssumptions(context.version, RECORDED_VERSION), ...modeAssumptions(mode, ["headless"])],
      notCounted: ["its web tools and GitHub's MCP server"],
    },
  ]);
}
