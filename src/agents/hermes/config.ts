import { oncePer } from "../../base/collections.ts";
import { number } from "../../base/words.ts";
import { child } from "../../files/paths.ts";
import type { Parsed } from "../../parse/node.ts";
import { parseYaml } from "../../parse/yaml.ts";
import { listPrice } from "../../prompt/price.ts";
import type { ToolList } from "../../prompt/server.ts";
import type { Settings } from "../../prompt/settings.ts";
import type { Cap, Start } from "../declared/declaration.ts";
import type { AgentContext } from "../shared/agent.ts";
import { ignoredSetting } from "../shared/ignored-settings.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { commonLaunch, type Sent, serverSource } from "../shared/mcp.ts";
import { unparsed } from "../shared/problems.ts";
import { modelSetting } from "../shared/settings.ts";
import { rewriting } from "../shared/text-edits.ts";
import { ASSUMED_WINDOW, CAP, CHARS_PER_TOKEN, CONFIG_FILE, CUT, DESCRIPTION_CAP, NOTICE } from "./data.ts";

/** Hermes has a personal config and none for a project. */
export const configOf = oncePer(({ tree }: AgentContext): Partial<Parsed> => {
  const file = tree.read(child(tree.home, CONFIG_FILE));
  return file?.text.trim() ? parseYaml(file, file.text, { allowDuplicateKeys: true }) : {};
});

export function settingsOf({ context }: Start): Settings {
  const model = configOf(context).node?.get("model");
  const written = model?.get("default") ?? model;
  return context.model || written?.string ? { model: modelSetting(context, written, "") } : {};
}

function knownWindow(start: Start): number | undefined {
  const model = settingsOf(start).model?.value;
  const written = configOf(start.context).node?.get("model", "context_length")?.number;
  return written ?? (model ? listPrice(model)?.window : undefined);
}

function writtenCap({ context }: Start): number | undefined {
  const limit = configOf(context).node?.get(CAP.setting)?.number ?? 0;
  return limit >= 1 ? Math.floor(limit) : undefined;
}

export function capFor(window: number): number {
  return Math.max(CAP.least, Math.min(CAP.most, Math.floor(window * CHARS_PER_TOKEN * CAP.shareOfWindow)));
}

export function fileCap(start: Start): Cap {
  const { tree } = start.context;
  const path = child(tree.home, CONFIG_FILE);
  const caveat = `It goes in each user's own ~/${CONFIG_FILE}.`;
  return {
    limit: writtenCap(start) ?? capFor(knownWindow(start) ?? ASSUMED_WINDOW),
    unit: "chars",
    cut: CUT,
    notice: NOTICE,
    raisedBy: { name: CAP.setting, caveat: tree.isFile(path) ? undefined : caveat },
  };
}

function toolLines({ tools }: ToolList): Sent {
  const lines = tools.map(({ name, description = "" }) => `${name}: ${description.slice(0, DESCRIPTION_CAP)}`);
  return { text: lines.join("\n"), toolsNamed: tools.length };
}

/** The config's MCP servers, its faults, and what we assume without it. */
export function loadConfig(start: Start): Loaded {
  const { agent, context, cwd } = start;
  const { node, fault } = configOf(context);
  const sources = (node?.get("mcp_servers")?.entries ?? []).flatMap(([name, entry]) => {
    const launch = entry.get("enabled")?.boolean === false ? undefined : commonLaunch(entry);
    return launch
      ? serverSource(context, { name, at: entry.place, launch, folder: cwd, delivery: "names" }, toolLines)
      : [];
  });
  const misspelt = node?.get("mcp_servers") ? undefined : node?.get("mcpServers");
  const problems = (misspelt ? [misspelt] : []).map((key) =>
    ignoredSetting(agent, key, 'In this file the key is "mcp_servers".', {
      text: 'Rename "mcpServers" to "mcp_servers".',
      edits: rewriting(key.file, key.place, "mcpServers", "mcp_servers"),
    }),
  );
  const assumed = (writtenCap(start) ?? knownWindow(start)) ? [] : [`a window of ${number(ASSUMED_WINDOW)} tokens`];
  return merged([fault ? unparsed(agent, fault, "YAML", "discards") : {}, { sources, problems, assumed }]);
}
