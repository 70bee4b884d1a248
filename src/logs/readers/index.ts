import type { LogReader } from "../log.ts";
import { claudeCode } from "./claude-code.ts";
import { codex } from "./codex.ts";
import { geminiCli } from "./gemini-cli.ts";
import { openclaw } from "./openclaw.ts";
import { opencode } from "./opencode.ts";
import { responses } from "./responses.ts";

/** Raw responses come last, since an agent's own rows may hold one. */
export const READERS: LogReader[] = [claudeCode, codex, openclaw, opencode, geminiCli, responses];
