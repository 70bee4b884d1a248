import { oncePer, unique } from "../../base/collections.ts";
import { count } from "../../base/words.ts";
import { child, dirname } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { PassedOver, Source } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import type { Loaded } from "../shared/loaded.ts";
import { unfollowedImports } from "../shared/unfollowed-imports.ts";
import type { Config } from "./config.ts";
import { OPENCODE } from "./data.ts";
import { globalFolder, isDisabled } from "./environment.ts";
import { lostScope, shadowed } from "./instruction-checks.ts";
import { instructionNames, instructionSource, readsClaudeFiles } from "./instruction-files.ts";
import { matchEntry } from "./patterns.ts";
import { textOf } from "./placeholders.ts";
import { isUrl } from "./translate.ts";

const OTHER_AGENTS_FILES = ["AGENTS.override.md", "CLAUDE.local.md", ".claude/CLAUDE.md", ".cursorrules"];

/** The name leaves out the parts of a URL that can hold a credential. */
const urlSource = oncePer(
  ({ string = "", place }: ConfigNode): Source => ({
    kind: "instructions",
    load: "start",
    status: "full",
    path: place.path,
    name: string.replace(/\/\/[^/]*@/, "//").replace(/[?#].*/s, ""),
    text: "",
    tokens: 0,
    sentLines: [],
    changes: {
      from: { kind: "url", at: place },
      when: "whenever the page does or cannot be reached, since it is fetched before every model call",
    },
  }),
);

/** Each list holds groups of files, of which only the first group is read. */
function rivals(context: AgentContext, path: readonly string[]): TextFile[][][] {
  const { tree } = context;
  const globals = [
    child(globalFolder(context), "AGENTS.md"),
    ...(readsClaudeFiles(context) ? [child(tree.home, ".claude/CLAUDE.md")] : []),
  ];
  const byName = instructionNames(context).map((name) => path.map((folder) => child(folder, name)));
  return [globals.map((file) => [file]), byName].map((groups) =>
    groups.map((group) => group.flatMap((file) => tree.read(file) ?? [])).filter((group) => group.length > 0),
  );
}

function unread({ context, root }: Config, folder: string): PassedOver[] {
  const { tree } = context;
  const at = (name: string, because: string, rest?: Partial<PassedOver>): PassedOver[] =>
    tree.isFile(child(folder, name))
      ? [
          {
            path: child(folder, name),
            reason: "wrong-place",
            because,
            ...(rest?.remedy ? rest : { ...rest, isNormal: true }),
          },
        ]
      : [];
  const move = { text: 'Move it up one folder, or add its path to "instructions" in opencode.json.' };
  const copy = { text: 'To use these servers in OpenCode, list them under "mcp" in opencode.json.' };
  return [
    ...OTHER_AGENTS_FILES.flatMap((name) => at(name, "it is another agent's file")),
    ...at(".opencode/AGENTS.md", "AGENTS.md is not looked for inside .opencode", {
      remedy: move,
      isMeantForThisAgent: true,
    }),
    ...at(
      ".mcp.json",
      "servers are read only from opencode.json",
      root.get("mcp") ? {} : { remedy: copy, maxSeverity: "info" },
    ),
  ];
}

/** `path` runs from the working directory up to the git root. */
export function loadInstructions(config: Config, path: readonly string[]): Loaded & { files: TextFile[] } {
  const { context } = config;
  const { tree } = context;
  const usesProject = !isDisabled(context, "PROJECT_CONFIG");
  const contests = rivals(context, usesProject ? path : []);
  const entries = [...new Map(config.instructions.map((entry) => [entry.string, entry])).values()];
  const urls = entries.filter((entry) => isUrl(textOf(context, entry) ?? ""));
  const matches = entries
    .filter((entry) => !urls.includes(entry))
    .map((entry) => matchEntry(context, entry, usesProject ? path : [globalFolder(context)]));
  const found = contests.flatMap(([first = []]) => first);
  const named = matches.flatMap(({ paths }) => paths.flatMap((file) => tree.read(file) ?? []));
  const files = unique([...found, ...named]);

  const hidden = contests.flatMap(([winners = [], ...losers]) =>
    losers.flat().flatMap((file) => {
      const by = winners.find((winner) => dirname(winner.path) === dirname(file.path)) ?? winners[0];
      return by && !files.includes(file) ? [shadowed(config, file, by, files)] : [];
    }),
  );
  const misplaced = path.flatMap((folder) => unread(config, folder));
  const isSent = ({ path: file }: PassedOver): boolean =>
    [...files, ...contests.flat(2)].some((sent) => tree.realPath(sent.path) === tree.realPath(file));
  const sources = [...files.map(instructionSource), ...urls.map(urlSource)];
  const partial = matches.filter(({ isPartial }) => isPartial).length;
  return {
    files,
    sources,
    passedOver: [...hidden, ...misplaced.filter((entry) => !isSent(entry))],
    problems: [
      ...matches.flatMap(({ problems = [] }) => problems),
      ...unfollowedImports(tree, OPENCODE, sources),
      ...unique(named).flatMap(lostScope),
    ],
    unchecked: matches.flatMap(({ unchecked = [] }) => unchecked),
    notCounted: [
      ...(urls.length ? [`instructions from ${count(urls.length, "URL")}`] : []),
      ...(partial ? [`${count(partial, "instructions entry", "instructions entries")} that we cannot follow`] : []),
    ],
  };
}
