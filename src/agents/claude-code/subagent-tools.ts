import type { ConfigNode } from "../../parse/node.ts";
import type { Setup } from "./setup.ts";

/** A tool's name, with any rule in brackets. */
const TOOL = /[^\s,(]+(?:\([^)]*\))?/g;

/** The tools that a subagent's frontmatter gives it and takes from it. */
export function toolsOf(fields: ConfigNode | undefined): { allowed: string[]; denied: string[] } {
  const namesAt = (key: string): string[] =>
    (fields?.get(key)?.strings?.join(",") ?? fields?.get(key)?.string)?.match(TOOL) ?? [];
  return { allowed: namesAt("tools"), denied: namesAt("disallowedTools") };
}

export function toolsPhrase(fields: ConfigNode | undefined): string {
  const { allowed, denied } = toolsOf(fields);
  if (allowed.length) return allowed.filter((name) => !denied.includes(name)).join(", ") || "None";
  return denied.length ? `All tools except ${denied.join(", ")}` : "All tools";
}

/** Why a subagent that the setup does not allow is not listed. */
export const whyLeftOut = ({ mainAgent }: Setup): string =>
  mainAgent ? "permissions.deny or the main agent's tools leave it out" : "permissions.deny names it";
