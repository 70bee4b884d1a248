import { basename, child } from "../../files/paths.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import type { Quirk } from "../declared/declaration.ts";
import { type JsonKind, readLayers } from "../declared/json-layers.ts";
import { filesUnder } from "../shared/file-lists.ts";
import { ignoredSetting, setKeyAt } from "../shared/ignored-settings.ts";
import { unfollowedImports } from "../shared/unfollowed-imports.ts";
import { DIALECT } from "./config.ts";
import { DROID } from "./data.ts";

function stillOn([, entry]: [string, ConfigNode]): Problem[] {
  const enabled = entry.get("enabled");
  if (enabled?.boolean !== false || entry.get("disabled")) return [];
  const edits = [setKeyAt(enabled), { path: entry.file.path, key: [...entry.key, "disabled"], value: true }];
  const remedy = { text: 'Write "disabled": true in its place.', edits };
  return [ignoredSetting(DROID, enabled, "The server stays on.", remedy)];
}

const MCP: JsonKind = { dialect: DIALECT, check: (config) => config.get("mcpServers")?.entries.flatMap(stillOn) ?? [] };

/** What is written for Droid in the way of another agent. */
export const foreignWays: Quirk = (start, { sources }) => {
  const { tree } = start.context;
  const inRoot = (path: string): string => child(tree.root, path);
  const instructions = sources.filter(({ kind }) => kind === "instructions");
  const isNamed = (path: string): boolean =>
    instructions.some(({ text }) => text.includes(".factory/rules") || text.includes(basename(path)));
  const rules = filesUnder(tree, inRoot(".factory/rules")).map(
    (path): PassedOver => ({
      path,
      reason: "wrong-place",
      because: "nothing in .factory/rules is loaded",
      ...(isNamed(path)
        ? { isNormal: true }
        : { remedy: { text: "Say in AGENTS.md when to read it, with its path." } }),
    }),
  );
  const [own, other] = [inRoot(".factory/mcp.json"), inRoot(".mcp.json")];
  const remedy = { text: "Copy its servers into .factory/mcp.json." };
  const because = "servers are read only from .factory/mcp.json";
  const servers: PassedOver[] = tree.isFile(other)
    ? [{ path: other, reason: "wrong-place", because, ...(tree.isFile(own) ? { isNormal: true } : { remedy }) }]
    : [];
  const switches = readLayers(start, [own], MCP).problems?.filter(({ kind }) => kind === "ignored-setting") ?? [];
  return {
    passedOver: [...rules, ...servers],
    problems: [...switches, ...unfollowedImports(tree, DROID, instructions)],
  };
};
