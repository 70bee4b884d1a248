import { child } from "../../files/paths.ts";
import { countTokens } from "../../tokens/count.ts";
import type { FileGroup, Quirk } from "../declared/declaration.ts";
import { lookIn } from "../declared/find-files.ts";
import { declareAgent } from "../declared/index.ts";
import { readsBy } from "../declared/read-tool.ts";
import type { Agent } from "../shared/agent.ts";
import { jsonServerConfig } from "../shared/server-config.ts";
import { builtinSource } from "../shared/sources.ts";
import { loadAddendum, loadSystemPrompt, loadTools } from "./base-prompt.ts";
import { configOf, piFolders, settingsOf } from "./config.ts";
import { CHARS_PER_TOKEN, INSTRUCTION_NAMES, PI, READ, RECORDED_VERSION, SERVER_SCHEMA, SIZES } from "./data.ts";
import { serversOf } from "./servers.ts";
import { SKILLS } from "./skills.ts";
import { foreignWays } from "./unread-files.ts";

const ONE_A_FOLDER = { names: [INSTRUCTION_NAMES] };

const INSTRUCTIONS: FileGroup = {
  places: [
    {
      find: (start) => {
        const { found = [], ...rest } = lookIn(start, INSTRUCTIONS, ONE_A_FOLDER, piFolders(start)[0]);
        return { ...rest, files: found.map(({ file }) => file) };
      },
    },
    { in: "disk-to-cwd", ...ONE_A_FOLDER },
  ],
  once: "real-file",
  wrapper: { tokens: SIZES.fileTags, label: (path) => path },
};

/** The last part also carries the heading of the instruction files, and a cache breakpoint. */
const closing: Quirk = (start, { sources }) => {
  const { context, cwd } = start;
  const hasFiles = sources.some(({ kind, path }) => kind === "instructions" && !path?.endsWith("SYSTEM.md"));
  const tokens = SIZES.modelAndFolder + countTokens(cwd) + (hasFiles ? SIZES.filesHead : 0);
  const parts = [builtinSource("model and folder", tokens), ...serversOf(start).summaries];
  return {
    sources: parts.map((source, index) => (index === parts.length - 1 ? { ...source, breakpoint: true } : source)),
    assumed: [".pi", ".agents"].some((name) => context.tree.isFolder(child(cwd, name))) ? ["a trusted repository"] : [],
  };
};

export const pi: Agent = declareAgent({
  ...PI,
  known: { basis: "recorded", version: RECORDED_VERSION },
  serverConfig: jsonServerConfig(".pi/mcp.json"),
  marks: [".pi/"],
  program: { command: "pi", npmPackage: "@earendil-works/pi-coding-agent" },
  ownFolders: [".pi"],
  contentFolders: [".pi/skills", ".agents/skills"],
  serverSchema: SERVER_SCHEMA,
  modes: ["headless"],
  parts: [
    configOf,
    loadTools,
    loadSystemPrompt,
    loadAddendum,
    { files: INSTRUCTIONS },
    { skills: SKILLS },
    closing,
    foreignWays,
    readsBy(READ),
  ],
  settings: settingsOf,
  estimate: (text) => Math.ceil(text.length / CHARS_PER_TOKEN),
});
