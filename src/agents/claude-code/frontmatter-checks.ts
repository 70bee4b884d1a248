import { oncePer } from "../../base/collections.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import { type ExpectedType, either, type ValueType, valueType } from "../shared/config-types.ts";
import { ignoredSetting } from "../shared/ignored-settings.ts";
import { misnamedIn } from "../shared/misnamed-keys.ts";
import { checkHooks, type HookFault } from "./config-hooks.ts";
import { GUARD_EVENTS } from "./config-schema.ts";
import { hookProblem } from "./config-types.ts";
import { CLAUDE_CODE } from "./data.ts";
import { parseClaudeFrontmatter } from "./instructions/frontmatter.ts";

const MAX_NAME = 256;
const DIGITS: ValueType = { words: "a whole number above 0", holds: ({ value }) => /^[1-9]\d*$/.test(String(value)) };
const EFFORT = either(["low", "medium", "high", "xhigh", "max"], DIGITS);
const TOOLS: ValueType = {
  words: "a list of names, such as Read, Grep",
  holds: ({ type }) => type === "string" || type === "array",
};

/** A wrong value of one of these is passed over, and the subagent stays. */
const SUBAGENT_TYPES: Record<string, ExpectedType> = {
  background: either("boolean", ["true", "false"]),
  disallowedTools: TOOLS,
  effort: EFFORT,
  isolation: ["worktree", "remote"],
  maxTurns: DIGITS,
  memory: ["user", "project", "local"],
  permissionMode: either(["default", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"], ["manual"]),
  tools: TOOLS,
};

function ignoredValues(fields: ConfigNode | undefined, types: Record<string, ExpectedType>): Problem[] {
  return Object.entries(types).flatMap(([key, type]) => {
    const [node, { words, holds }] = [fields?.get(key), valueType(type)];
    if (!node || node.type === "null" || holds(node)) return [];
    return ignoredSetting(CLAUDE_CODE, node, "Its value is not one that is read.", { text: `Make it ${words}.` });
  });
}

function hookFaults(fields: ConfigNode | undefined): HookFault[] {
  const hooks = fields?.get("hooks");
  return hooks?.value ? checkHooks(hooks).faults : [];
}

/** Why a subagent that has a name and a description is refused all the same. */
export const subagentRefusal = oncePer((file: TextFile): PassedOver | undefined => {
  const { fields } = parseClaudeFrontmatter(file);
  const refused = (node: ConfigNode, because: string, text: string): PassedOver => ({
    path: file.path,
    reason: "invalid",
    because,
    line: node.place.line,
    remedy: { text },
  });
  const [name, hooks] = [fields?.get("name"), fields?.get("hooks")];
  if (name?.string?.includes(":")) return refused(name, "its name has a colon", "Write a hyphen in its place.");
  if (name?.string?.startsWith("-")) return refused(name, "its name starts with a hyphen", "Start it with a letter.");
  if (name?.string && name.string.length > MAX_NAME)
    return refused(name, `its name is over ${MAX_NAME} characters`, "Shorten it.");
  if (hooks?.value && hooks.type !== "object")
    return refused(hooks, "its hooks are not a table of events", "Put each list of hooks under its event's name.");
  const stray = GUARD_EVENTS.map((event) => fields?.get(event)).find((node) => node?.items.length);
  if (stray) return refused(stray, `${stray.key[0]} stands outside hooks`, "Indent it under hooks.");
  const fault = hookFaults(fields).find(({ voids }) => voids);
  return fault && refused(fault.node, "a hook that can refuse an action is malformed", fault.remedy);
});

/** What is passed over in the frontmatter of a subagent that loads. */
export const subagentProblems = oncePer((file: TextFile): Problem[] => {
  const { fields } = parseClaudeFrontmatter(file);
  return [
    ...ignoredValues(fields, SUBAGENT_TYPES),
    ...hookFaults(fields).map(hookProblem),
    ...misnamedIn(CLAUDE_CODE, fields, { known: ["tools"], foreign: { "allowed-tools": "tools" } }),
  ];
});

/** A skill is listed whatever its other keys hold. */
export const skillProblems = oncePer((file: TextFile): Problem[] => {
  const { fields } = parseClaudeFrontmatter(file);
  const misnamed = fields?.with(new Map(fields.entries.filter(([, { boolean }]) => boolean !== false)));
  return [
    ...ignoredValues(fields, { effort: EFFORT }),
    ...hookFaults(fields).map((fault) => hookProblem({ ...fault, voids: false })),
    ...misnamedIn(CLAUDE_CODE, misnamed, { known: ["disable-model-invocation", "when_to_use"] }),
  ];
});
