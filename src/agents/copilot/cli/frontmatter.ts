// The CLI's own checks of skills, commands and subagents. It drops a file that fails one.
import type { TextFile } from "../../../files/text-file.ts";
import { frontmatterOf, parseFrontmatter } from "../../../parse/frontmatter.ts";
import type { ConfigNode } from "../../../parse/node.ts";
import type { Plugin } from "../../../prompt/plugin.ts";
import type { AgentContext } from "../../shared/agent.ts";
import { givenUpOn } from "../../shared/editor-skills.ts";
import type { Loaded } from "../../shared/loaded.ts";

const TYPES = {
  text: { words: "text", holds: ({ type }) => type === "string", advice: "Put it in quotes" },
  boolean: {
    words: "true or false",
    holds: ({ type }) => type === "boolean",
    advice: "Write true or false, without quotes",
  },
  names: {
    words: "text or a list of names",
    holds: (node) => node.type === "string" || node.strings?.length === node.items.length,
    advice: "Write the names as a list",
  },
  table: { words: "a table", holds: ({ type }) => type === "object", advice: "Write each entry under its name" },
} satisfies Record<string, { words: string; holds: (node: ConfigNode) => boolean; advice: string }>;

export type FieldTypes = Readonly<Record<string, keyof typeof TYPES>>;

export interface Refusal {
  because: string;
  advice: string;
  line?: number;
}

/** With neither key, it was we who gave up on the file. */
export type Checked = Loaded & { fields?: Pick<ConfigNode, "get">; refusal?: Refusal };

const NO_FIELDS = { get: (): undefined => undefined };

export function checkFrontmatter(file: TextFile, types: FieldTypes, isOptional = false): Checked {
  const source = frontmatterOf(file)?.source;
  if (source === undefined && !isOptional) {
    const advice = "Start the file with a name and a description between two lines of ---.";
    return { refusal: { because: "it does not start with frontmatter", advice } };
  }
  if (!source?.trim()) return { fields: NO_FIELDS };
  const { node, fault } = parseFrontmatter(file, source);
  if (fault?.isOurLimit) return givenUpOn(file.path, fault);
  if (fault) {
    const because = `its frontmatter is not valid YAML (${fault.message})`;
    return { refusal: { because, advice: "Correct the YAML.", line: fault.at.line } };
  }
  for (const [key, type] of Object.entries(types)) {
    const value = node.get(key);
    const { words, holds, advice } = TYPES[type];
    if (!value || holds(value)) continue;
    const mend = value.type === "null" ? `Give ${key} a value, or remove it.` : `${advice}.`;
    return { refusal: { because: `${key} is not ${words}`, advice: mend, line: value.place.line } };
  }
  return { fields: node };
}

/** Only its author can mend a plugin's file. One in Claude Code's folder may not be meant for Copilot at all. */
export function refused(context: AgentContext, { path }: TextFile, refusal: Refusal, plugin?: Plugin): Loaded {
  const { because, advice, line } = refusal;
  const verdict = plugin && !context.installed ? { isNormal: true as const } : { remedy: { text: advice } };
  const maxSeverity = path.includes("/.claude/") ? "warning" : undefined;
  return { passedOver: [{ path, reason: "invalid", because, line, maxSeverity, ...verdict }] };
}
