import type { ConfigNode } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import { ignoredSetting } from "../shared/ignored-settings.ts";
import { GEMINI } from "./data.ts";

/** From the source of the recorded version. */
const EVENTS = [
  "SessionStart",
  "SessionEnd",
  "BeforeAgent",
  "AfterAgent",
  "BeforeModel",
  "AfterModel",
  "BeforeToolSelection",
  "BeforeTool",
  "AfterTool",
  "PreCompress",
  "Notification",
];
const SWITCHES = ["enabled", "disabled", "notifications"];

/** Claude Code's names for the same events. */
const COUNTERPARTS = new Map([
  ["PreToolUse", "BeforeTool"],
  ["PostToolUse", "AfterTool"],
  ["UserPromptSubmit", "BeforeAgent"],
  ["Stop", "AfterAgent"],
  ["PreCompact", "PreCompress"],
]);

const skipped = (node: ConfigNode, why: string, text: string): Problem => ignoredSetting(GEMINI, node, why, { text });

function groupProblems(group: ConfigNode): Problem | Problem[] {
  const hooks = group.get("hooks");
  if (hooks?.type !== "array") {
    return skipped(group, 'An entry needs a list under "hooks".', 'Wrap the hook as { "hooks": [ … ] }.');
  }
  return hooks.items.flatMap((hook) => {
    const type = hook.get("type")?.string;
    if (type === "plugin" || type === "runtime" || (type === "command" && hook.get("command")?.content)) return [];
    return skipped(
      hook,
      "A hook without a type and a command is skipped.",
      'Give it "type": "command" and a "command".',
    );
  });
}

/** The hooks that Gemini CLI skips. It still runs the others. */
export function hookProblems(hooks: ConfigNode | undefined): Problem[] {
  return (hooks?.entries ?? []).flatMap(([event, groups]) => {
    if (SWITCHES.includes(event)) return [];
    if (!EVENTS.includes(event)) {
      const meant = COUNTERPARTS.get(event) ?? EVENTS.find((each) => each.toLowerCase() === event.toLowerCase());
      const text = meant ? `Name it ${meant}.` : `Use one of ${EVENTS.join(", ")}.`;
      return skipped(groups, "There is no event of this name.", text);
    }
    if (groups.type !== "array") return skipped(groups, "An event takes a list.", "Put its entries between [ and ].");
    return groups.items.flatMap(groupProblems);
  });
}
