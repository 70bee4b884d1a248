import { needsBreakpoints } from "../../prompt/routes.ts";
import { countTokens } from "../../tokens/count.ts";
import type { Quirk, Start } from "../declared/declaration.ts";
import { declareAgent } from "../declared/index.ts";
import { readsBy } from "../declared/read-tool.ts";
import type { Agent } from "../shared/agent.ts";
import { builtinSource } from "../shared/sources.ts";
import { configOf, modelOf, settingsOf } from "./config.ts";
import {
  CHARS_PER_TOKEN,
  DESIGN_NAMES,
  DROID,
  GETS_COMMENT_ADVICE,
  INSTRUCTION_NAMES,
  LISTED_ENTRIES,
  READ,
  RECORDED_VERSION,
  SIZES,
  TOOL_TOKENS,
} from "./data.ts";
import { loadDroids } from "./droids.ts";
import { instructionFolders, loadLater, startFiles } from "./instructions.ts";
import { SERVERS } from "./servers.ts";
import { SKILLS } from "./skills.ts";
import { foreignWays } from "./unread-files.ts";

function toolTokens(start: Start): number {
  const sizes = TOOL_TOKENS[needsBreakpoints(modelOf(start).value) ? "claude" : "other"];
  return start.context.mode === "headless" ? sizes.readOnly : sizes.all;
}

function systemTokens(start: Start): number {
  return SIZES.system + (GETS_COMMENT_ADVICE.test(modelOf(start).value) ? SIZES.commentAdvice : 0);
}

/** The date, a listing of the start folder and the state of git follow the files. */
const workspace: Quirk = ({ context: { tree, mode }, cwd }, { sources }) => {
  const names = tree.list(cwd).flatMap(({ name }) => (name.startsWith(".") ? [] : `${name}\n`));
  const heading = sources.some(({ kind }) => kind === "instructions") ? SIZES.filesHead : 0;
  const tokens = heading + SIZES.workspace + countTokens(names.slice(0, LISTED_ENTRIES).join(""));
  return {
    sources: [builtinSource("workspace state", tokens)],
    assumed: mode === "headless" ? [] : ["the built-in prompt and tools of droid exec --auto high"],
  };
};

export const droid: Agent = declareAgent({
  ...DROID,
  known: { basis: "recorded", version: RECORDED_VERSION },
  marks: [".factory/"],
  program: { command: "droid", npmPackage: "droid" },
  ownFolders: [".factory"],
  contentFolders: [".factory/skills", ".factory/droids", ".agents/skills"],
  startFolders: instructionFolders,
  modes: ["headless"],
  parts: [
    configOf,
    { builtin: "tools", tokens: toolTokens },
    { builtin: "system prompt", tokens: systemTokens, breakpoint: true },
    { builtin: "deferred tools", tokens: SIZES.deferredTools },
    { servers: SERVERS },
    { skills: SKILLS },
    { builtin: "built-in droids", tokens: SIZES.builtinDroids },
    loadDroids,
    { builtin: "environment", tokens: ({ cwd }) => SIZES.environment + countTokens(cwd) },
    { files: startFiles("instruction files", INSTRUCTION_NAMES) },
    { files: startFiles("design files", DESIGN_NAMES) },
    workspace,
    loadLater,
    foreignWays,
    readsBy(READ),
  ],
  settings: settingsOf,
  estimate: (text) => Math.ceil(text.length / CHARS_PER_TOKEN),
});
