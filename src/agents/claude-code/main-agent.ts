import type { TextFile } from "../../files/text-file.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Plugin } from "../../prompt/plugin.ts";
import type { Source } from "../../prompt/prompt.ts";
import { fileSource } from "../shared/sources.ts";
import { markdownFiles, projectFolders, projectThenUser } from "./folders.ts";
import { leadingBlock } from "./instructions/frontmatter.ts";
import { parseClaudeFrontmatter } from "./instructions/index.ts";
import { mainAgentOf } from "./plugins/configs.ts";
import { subagentsOf } from "./plugins/subagents.ts";
import type { Setup } from "./setup.ts";
import { toolsOf } from "./subagent-tools.ts";

/** A subagent that the setting `agent` makes the main one. */
export interface MainAgent {
  name: string;
  file: TextFile;
  fields: ConfigNode | undefined;
  plugin?: Plugin;
}

/** The user's setting beats a plugin's. A plugin's subagent answers to its bare name too. */
export function findMainAgent(
  setup: Pick<Setup, "context" | "config" | "plugins">,
  cwd: string,
): MainAgent | undefined {
  const { tree } = setup.context;
  const { loaded } = setup.plugins;
  const wanted = (setup.config.get("agent") ?? loaded.flatMap((each) => mainAgentOf(tree, each) ?? []).at(-1))?.string;
  if (!wanted || setup.context.mode === "subagent") return undefined;
  const own = projectThenUser(setup, projectFolders(setup, cwd), "agents")
    .flatMap((root) => markdownFiles(tree, root))
    .flatMap((path) => tree.read(path) ?? [])
    .map((file) => ({ name: wanted, file, fields: parseClaudeFrontmatter(file).fields }))
    .find(({ fields }) => fields?.get("name")?.string === wanted && fields.get("description")?.string);
  return (
    own ??
    loaded
      .flatMap((plugin) =>
        subagentsOf(tree, plugin).map((each) => ({ ...each, plugin: { name: plugin.name, root: plugin.root } })),
      )
      .find(({ name }) => name === wanted || name.endsWith(`:${wanted}`))
  );
}

/** Whether a rule in a list of tools is about this tool, this `Agent(name)`, or this MCP server. */
function covers(written: string, tool: string): boolean {
  const [, name = "", inside] = /^([^(]*)(?:\((.*)\))?$/.exec(written.replace(/^Task\b/, "Agent")) ?? [];
  const subagent = /^Agent\((.*)\)$/.exec(tool)?.[1];
  if (subagent) return name === "Agent" && (!inside || inside.split(/\s*,\s*/).includes(subagent));
  return (
    name === "*" || name === tool || (name.startsWith("mcp__") && tool.startsWith(`${name.replace(/__\*$/, "")}__`))
  );
}

/** Which tools the main agent's frontmatter leaves in the request. */
export function mainAgentAllowance(agent: MainAgent | undefined): (tool: string) => boolean {
  const { allowed, denied } = toolsOf(agent?.fields);
  const isAllowed = (tool: string): boolean =>
    allowed.length === 0 || allowed.some((rule) => covers(rule, tool) || rule.startsWith(`${tool}__`));
  return (tool) => isAllowed(tool) && !denied.some((rule) => !rule.includes("(") && covers(rule, tool));
}

/** A list of tools without ToolSearch has every tool that it names sent whole. */
export const lacksToolSearch = ({ mainAgent }: Setup): boolean => !mainAgentAllowance(mainAgent)("ToolSearch");

/** The placeholder for deferred tools, which is sent even then. */
export const PLACEHOLDER_TOKENS = 42;

/** Its body stands in place of the system prompt. */
export function mainAgentSource({ file, plugin }: MainAgent): Source {
  const kept = [[leadingBlock(file)?.bodyStart ?? 0, file.text.length] as const];
  return { ...fileSource(file, { kind: "other", name: "main agent", kept, breakpoint: true }), plugin };
}
