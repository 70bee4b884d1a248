import { claudeCode } from "./claude-code.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { deepagents } from "./deepagents.ts";
import type { Driver } from "./driver.ts";
import { droid } from "./droid.ts";
import { geminiCli } from "./gemini-cli.ts";
import { openclaw } from "./openclaw.ts";
import { opencode } from "./opencode.ts";
import { pi } from "./pi.ts";

export const DRIVERS: Record<string, Driver> = {
  codex,
  openclaw,
  "claude-code": claudeCode,
  opencode,
  "gemini-cli": geminiCli,
  deepagents,
  copilot,
  droid,
  pi,
};

export function driverOf(agent: string): Driver {
  const driver = DRIVERS[agent];
  if (!driver) throw new Error(`${agent} cannot be recorded. Choose one of ${Object.keys(DRIVERS).join(", ")}.`);
  return driver;
}
