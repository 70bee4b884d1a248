import { antigravity } from "./antigravity/index.ts";
import { claudeCode } from "./claude-code/index.ts";
import { clawCode } from "./claw-code/index.ts";
import { codex } from "./codex/index.ts";
import { copilot } from "./copilot/index.ts";
import { cursor } from "./cursor/index.ts";
import { deepagents } from "./deepagents/index.ts";
import { droid } from "./droid/index.ts";
import { geminiCli } from "./gemini-cli/index.ts";
import { hermes } from "./hermes/index.ts";
import { openclaw } from "./openclaw/index.ts";
import { opencode } from "./opencode/index.ts";
import { pi } from "./pi/index.ts";
import type { Agent } from "./shared/agent.ts";
import { windsurf } from "./windsurf/index.ts";

/** In the order that reports show them. */
export const AGENTS: readonly Agent[] = [
  codex,
  openclaw,
  claudeCode,
  opencode,
  geminiCli,
  droid,
  pi,
  deepagents,
  clawCode,
  hermes,
  cursor,
  copilot,
  windsurf,
  antigravity,
];
