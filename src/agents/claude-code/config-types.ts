import { type ConfigNode, keyName } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import { typeProblems } from "../shared/config-types.ts";
import { consequence } from "../shared/problems.ts";
import { checkHooks, type HookFault, strayHooks } from "./config-hooks.ts";
import { settingTypes } from "./config-schema.ts";
import { CLAUDE_CODE } from "./data.ts";

export function hookProblem({ node, what, remedy, voids }: HookFault): Problem {
  return {
    kind: voids ? "invalid-config" : "ignored-setting",
    agent: CLAUDE_CODE,
    at: node.place,
    subject: keyName(node.key),
    message: (agents) => [
      `${what} ${voids ? consequence("discards", agents) : `keeps the hook from running in ${agents}`}`,
    ],
    remedy: { text: remedy },
  };
}

/** What Claude Code keeps of a settings file: nothing after some faults, and all but the hook after others. */
export function validSettings(settings: ConfigNode): { node?: ConfigNode; problems: Problem[] } {
  if (settings.type !== "object") {
    const remedy = "Put the settings between { and }.";
    return { problems: [hookProblem({ node: settings, what: "A value that is no table", remedy, voids: true })] };
  }
  const written = settings.get("hooks");
  const hooks = written && checkHooks(written);
  const problems = [
    ...typeProblems(CLAUDE_CODE, settings, settingTypes(), "discards"),
    ...[...strayHooks(settings), ...(hooks?.faults ?? [])].map(hookProblem),
  ];
  const voiding = problems.filter(({ kind }) => kind === "invalid-config");
  if (voiding.length > 0) return { problems: voiding };
  return { node: hooks ? settings.with(new Map([...settings.entries, ["hooks", hooks.valid]])) : settings, problems };
}
