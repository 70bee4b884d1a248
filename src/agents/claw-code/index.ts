import { ancestors } from "../../files/paths.ts";
import type { Source } from "../../prompt/prompt.ts";
import type { Agent, AgentContext, Outcome } from "../shared/agent.ts";
import { nearestMarked } from "../shared/folders.ts";
import { buildPrompt } from "../shared/loaded.ts";
import { modeAssumptions } from "../shared/modes.ts";
import { jsonServerConfig } from "../shared/server-config.ts";
import { builtinSource, fileSource } from "../shared/sources.ts";
import { versionAssumptions } from "../shared/versions.ts";
import { loadConfig } from "./config.ts";
import { configSources } from "./config-source.ts";
import { BYTES_PER_TOKEN, CLAW_CODE, READ_BYTES, SIZES, VERSION } from "./data.ts";
import { detect, MARKS } from "./detect.ts";
import { loadInstructions, startFolders } from "./instructions.ts";
import { loadServers } from "./mcp.ts";
import { SERVER_SCHEMA } from "./server-schema.ts";
import { settingsOf } from "./settings.ts";
import { findSkills } from "./skills.ts";
import { missedConfigs, unreadFiles } from "./unread-files.ts";

/** A read returns the whole file inside JSON, and no instruction file comes with it. */
function loadReads({ tree, reads }: AgentContext): Source[] {
  const files = reads.flatMap((path) => tree.read(path) ?? []).filter(({ bytes }) => bytes.length <= READ_BYTES);
  const options = { kind: "other", load: "on-demand", wrapperTokens: SIZES.readEnvelope } as const;
  return files.map((file) => fileSource(file, { ...options, text: JSON.stringify(file.text) }));
}

function model(context: AgentContext, cwd: string): Outcome {
  const { tree } = context;
  const gitRoot = nearestMarked(tree, cwd);
  const folders = ancestors(cwd, gitRoot ?? cwd).reverse();
  const config = loadConfig(context, cwd);
  const settings = settingsOf(context, config);
  const changes = gitRoot ? { when: "with each commit or edit between sessions" } : undefined;
  const estimate = (text: string): number => Math.floor(Buffer.byteLength(text) / BYTES_PER_TOKEN) + 1;
  return buildPrompt(
    { agent: CLAW_CODE, version: context.version ?? VERSION, cwd, mode: context.mode, settings, estimate },
    [
      config,
      { sources: [builtinSource("tools", SIZES.tools)] },
      loadServers(context, config, cwd),
      {
        sources: [
          builtinSource("base prompt", SIZES.base),
          builtinSource("environment and git state", SIZES.environment, { changes }),
        ],
      },
      loadInstructions(context, config, folders),
      {
        sources: [...configSources(config), ...findSkills(tree, cwd), ...loadReads(context)],
        passedOver: unreadFiles(context, folders),
        problems: missedConfigs(tree, folders),
        assumed: [
          ...versionAssumptions(context.version, VERSION),
          ...modeAssumptions(context.mode, ["headless"]),
          "behaviour as read in its source, with no recording",
        ],
        notCounted: gitRoot ? ["git status, commits and diff"] : [],
      },
    ],
  );
}

export const clawCode: Agent = {
  ...CLAW_CODE,
  ownFolders: [".claw"],
  serverConfig: jsonServerConfig(".claw/settings.json"),
  marks: MARKS,
  detect,
  startFolders,
  serverSchema: SERVER_SCHEMA,
  model,
};
