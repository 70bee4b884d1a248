import { type ConfigNode, keyName } from "../../parse/node.ts";
import { automaticCaching } from "../../prompt/routes.ts";
import type { Cap, Declaration } from "../declared/declaration.ts";
import { declareAgent } from "../declared/index.ts";
import type { MeasureName } from "../declared/measures.ts";
import type { Agent } from "../shared/agent.ts";
import { flagModel } from "../shared/documented.ts";
import { settingOf } from "../shared/settings.ts";
import { matchFiles } from "./files.ts";

function capOf(config: ConfigNode, name: string): Cap | undefined {
  const setting = config.get(name);
  if (!setting) return undefined;
  const { key, file } = setting;
  return {
    limit: Number(setting.number),
    unit: (config.get("unit")?.string ?? "chars") as MeasureName,
    cut: { keeps: "head" },
    raisedBy: {
      name: keyName(key),
      target: { path: file.path, key },
      caveat: "That only describes your agent, so change the limit in the agent too.",
    },
  };
}

function declarationOf(name: string, config: ConfigNode): Declaration {
  const builtin = config.get("builtinTokens")?.number;
  const patterns = config.get("files")?.items ?? [];
  return {
    id: `custom:${name}`,
    name,
    known: { basis: "config", version: "" },
    marks: [],
    detect: () => true,
    parts: [
      { builtin: "builtinTokens", tokens: builtin ?? 0 },
      {
        files: {
          name: "its files",
          places: [{ find: ({ agent, context }) => matchFiles(context.tree, agent, patterns) }],
          fileCap: capOf(config, "fileLimit"),
          sharedCap: capOf(config, "totalLimit"),
        },
      },
    ],
    settings: ({ context }) => ({
      ...flagModel(context),
      caching: settingOf("caching", automaticCaching(context.model ?? "")),
    }),
    assumed: ["that it works as customAgents says", "automatic prefix caching"],
    notCounted: builtin === undefined ? ["its own prompt (set builtinTokens)"] : [],
  };
}

/** The agents described under `customAgents` in our config, which has passed its schema. */
export function customAgents(described: ConfigNode | undefined): Agent[] {
  return (described?.entries ?? []).map(([name, config]) => declareAgent(declarationOf(name, config)));
}
