import { list } from "../../base/words.ts";
import { type ConfigNode, keyName } from "../../parse/node.ts";
import { type ExpectedType, nodesAt, valueType } from "../shared/config-types.ts";
import { FREE_TABLES, GUARD_EVENTS, HOOK_EVENTS, HOOK_TYPES } from "./config-schema.ts";

export interface HookFault {
  node: ConfigNode;
  /** A noun phrase that can start a headline. */
  what: string;
  remedy: string;
  /** It costs the whole file. Any other fault costs only its own hook, entry or event. */
  voids: boolean;
}

const SEARCH_DEPTH = 3;
const ENTRY_FORM = '{ "matcher": "…", "hooks": [{ "type": "command", "command": "…" }] }';
/** Other agents' names for events, in lower case. */
const FOREIGN_EVENTS = new Map([
  ["beforetool", "PreToolUse"],
  ["aftertool", "PostToolUse"],
  ["precompress", "PreCompact"],
  ["userpromptsubmitted", "UserPromptSubmit"],
  ["beforesubmitprompt", "UserPromptSubmit"],
]);

const isEmpty = ({ type, items }: ConfigNode): boolean => type === "null" || (type === "array" && items.length === 0);
const namesGuard = ({ entries }: ConfigNode): boolean =>
  entries.some(([key, value]) => GUARD_EVENTS.includes(key) && !isEmpty(value));

/** Whether it has the form of one entry in an event's list. */
function isEntry(node: ConfigNode): boolean {
  const [matcher, hooks] = [node.get("matcher"), node.get("hooks")];
  if (node.type !== "object" || (!matcher && HOOK_EVENTS.some((event) => node.get(event)))) return false;
  return hooks?.type === "object" ? Boolean(matcher ?? hooks.get("type")?.string) : Boolean(hooks?.items.length);
}

/** Whether a guard may lie in it. An entry under no event could be one, where `entriesCount`. */
function mayHoldGuard(node: ConfigNode, entriesCount: boolean, depth = SEARCH_DEPTH): boolean {
  if (namesGuard(node) || (entriesCount && isEntry(node))) return true;
  if (depth === 0 || HOOK_TYPES.has(node.get("type")?.string ?? "")) return false;
  return (
    node.items.some((item) => mayHoldGuard(item, entriesCount, depth - 1)) ||
    node.entries.some(([key, value]) => mayHoldGuard(value, entriesCount && !HOOK_EVENTS.includes(key), depth - 1))
  );
}

function wrongValue(table: ConfigNode, types: Record<string, ExpectedType>, voids: boolean): HookFault | undefined {
  for (const [key, type] of Object.entries(types)) {
    const { words, holds } = valueType(type);
    const node = nodesAt(table, key).find((each) => !holds(each));
    if (node) return { node, what: `The value of ${keyName(node.key)}`, remedy: `Make it ${words}.`, voids };
  }
  return undefined;
}

function faultOfHook(hook: ConfigNode, event: string, voids: boolean): HookFault | undefined {
  const kind = HOOK_TYPES.get(hook.get("type")?.string ?? "");
  if (!kind) {
    const types = list(
      [...HOOK_TYPES.keys()].map((type) => `"${type}"`),
      Infinity,
      "or",
    );
    return {
      node: hook,
      what: `A ${event} hook with no known type`,
      remedy: `Make it a table whose "type" is ${types}.`,
      voids,
    };
  }
  const missing = kind.needs.find((key) => !hook.get(key));
  if (missing)
    return { node: hook, what: `A ${event} hook with no ${missing}`, remedy: `Give it a "${missing}".`, voids };
  return wrongValue(hook, kind.types, voids);
}

function faultOfEntry(entry: ConfigNode, event: string, voids: boolean): HookFault | undefined {
  if (mayHoldGuard(entry, false))
    return {
      node: entry,
      what: `An event inside a ${event} entry`,
      remedy: 'Put each event right under "hooks".',
      voids: true,
    };
  if (entry.get("hooks")?.type === "array") return wrongValue(entry, { matcher: "string" }, voids);
  const remedy = `Put its commands in a list under "hooks": ${ENTRY_FORM}.`;
  return { node: entry, what: `A ${event} entry with no list of hooks`, remedy, voids };
}

function faultOfEvent(event: string, node: ConfigNode): HookFault | undefined {
  if (!HOOK_EVENTS.includes(event)) {
    const letters = event.toLowerCase().replace(/[-_]/g, "");
    const right = HOOK_EVENTS.find((name) => name.toLowerCase() === letters) ?? FOREIGN_EVENTS.get(letters);
    const remedy = right ? `Name it ${right}.` : "Use an event such as PreToolUse, PostToolUse, SessionStart or Stop.";
    return {
      node,
      what: `The unknown event ${keyName(node.key)}`,
      remedy,
      voids: mayHoldGuard(node, node.type !== "array"),
    };
  }
  if (node.type === "array") return undefined;
  const voids = (GUARD_EVENTS.includes(event) && node.type !== "null") || mayHoldGuard(node, false);
  return {
    node,
    what: `The value of ${keyName(node.key)}`,
    remedy: `Make it a list of entries: [${ENTRY_FORM}].`,
    voids,
  };
}

/** Holds a `hooks` table to its schema. `valid` is what is left of it, unless a fault voids the file. */
export function checkHooks(hooks: ConfigNode): { valid: ConfigNode; faults: HookFault[] } {
  const faults: HookFault[] = [];
  const passes = (fault: HookFault | undefined): boolean => {
    // An empty event loses nothing, and nor does a comment that is written as a key.
    const isHarmless =
      fault &&
      !fault.voids &&
      fault.node.key.length <= 2 &&
      (isEmpty(fault.node) || /^[_$/#]|^description$/.test(String(fault.node.key.at(-1))));
    if (fault && !isHarmless) faults.push(fault);
    return !fault;
  };
  if (hooks.type !== "object" || isEntry(hooks)) {
    const voids = isEntry(hooks) || hooks.items.some(({ type }) => type === "object");
    const remedy = `Make it a table of events, such as { "PostToolUse": [${ENTRY_FORM}] }.`;
    passes({ node: hooks, what: "The value of hooks", remedy, voids });
    return { valid: hooks.with(new Map()), faults };
  }
  const validEntries = (event: string, { items }: ConfigNode): ConfigNode[] => {
    const voids = GUARD_EVENTS.includes(event);
    return items
      .filter((entry) => passes(faultOfEntry(entry, event, voids)))
      .map((entry) => {
        const kept = nodesAt(entry, "hooks.*").filter((hook) => passes(faultOfHook(hook, event, voids)));
        return entry.with(new Map([...entry.entries, ["hooks", entry.nearest("hooks").with(kept)]]));
      });
  };
  const events = hooks.entries.filter(([event, node]) => passes(faultOfEvent(event, node)));
  return {
    valid: hooks.with(new Map(events.map(([event, node]) => [event, node.with(validEntries(event, node))]))),
    faults,
  };
}

/** The hooks that are written outside `hooks`. */
export function strayHooks(table: ConfigNode): HookFault[] {
  return table.entries.flatMap(([key, node]) => {
    if (key === "hooks" || FREE_TABLES.includes(key) || isEmpty(node)) return [];
    const isEvent = HOOK_EVENTS.includes(key);
    const voids =
      GUARD_EVENTS.includes(key) ||
      mayHoldGuard(key === "permissions" ? node.without("allow", "ask", "deny") : node, !isEvent);
    const remedy = 'Put each event right under the top-level key "hooks".';
    return voids || isEvent
      ? [{ node, what: `A hook under ${keyName(node.key)}, outside "hooks",`, remedy, voids }]
      : [];
  });
}
