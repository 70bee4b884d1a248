import { isDeepStrictEqual } from "node:util";
import { oncePer } from "../../base/collections.ts";
import { list } from "../../base/words.ts";
import { child } from "../../files/paths.ts";
import { topOf } from "../../files/text-file.ts";
import { keyName } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import { CLAUDE_CODE } from "./data.ts";
import { settingsOf } from "./settings.ts";
import { loadSetup, type Setup } from "./setup.ts";

/** The settings whose effect we work out, and so can compare between two start folders. */
const COMPARED = ["model", "thinking", "caching", "compaction"] as const;
/** The keys that shape the text of a request. Hooks, permissions and the status line are not about its size. */
const TEXT_KEYS = [
  "autoMemoryEnabled",
  "claudeMdExcludes",
  "disableBundledSkills",
  "disableWorkflows",
  "disabledMcpjsonServers",
  "includeGitInstructions",
  "language",
  "outputStyle",
  "skillListingBudgetFraction",
  "skillListingMaxDescChars",
  "skillOverrides",
];

/** The names of the settings in the file at `path` without which requests are different. */
function missedSettings(root: Setup, here: Setup, path: string): string[] {
  const [atRoot, atHere] = [settingsOf(root), settingsOf(here)];
  // An effort that is written down does the same as that effort by default.
  const effectOf = (value: unknown): unknown => (value as { effort?: string } | undefined)?.effort ?? value;
  const changed = COMPARED.flatMap((name) => {
    const setting = atRoot[name];
    const differs = !isDeepStrictEqual(effectOf(setting?.value), effectOf(atHere[name]?.value));
    return setting?.origin === "file" && setting.at?.path === path && differs ? setting.name : [];
  });
  const lost = TEXT_KEYS.flatMap((key) => root.config.get(key) ?? []).filter(
    ({ key, value }) => !isDeepStrictEqual(value, here.config.get(...key)?.value),
  );
  return [...changed, ...lost.filter(({ file }) => file.path === path).map(({ key }) => keyName(key))];
}

const missedBy = oncePer((setup: Setup): Problem[] => {
  const { context, config } = setup;
  if (!config.gitRoot || config.gitRoot === context.tree.home) return [];
  const path = child(config.gitRoot, ".claude/settings.json");
  const names = missedSettings(loadSetup(context, config.gitRoot), setup, path);
  if (names.length === 0) return [];
  return [
    {
      kind: "ignored-setting",
      agent: CLAUDE_CODE,
      at: topOf(path),
      subject: "started in a subfolder",
      message: (agents) => [
        `${list(names, 3)} ${names.length > 1 ? "do" : "does"} not apply when ${agents} is started in a subfolder`,
      ],
      remedy: { text: "Start it at the root, or give the subfolder a .claude/settings.json of its own." },
      maxSeverity: "info",
    },
  ];
});

/** Shared settings are read from the working directory alone. That is worth saying where it changes the request. */
export function rootSettingsProblems(setup: Setup, cwd: string): Problem[] {
  return setup.context.tree.isFile(child(cwd, ".claude/settings.json")) ? [] : missedBy(setup);
}
