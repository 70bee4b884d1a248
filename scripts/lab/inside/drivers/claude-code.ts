import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { type Driver, KEY } from "./driver.ts";

const CLAUDE = `/agent/node_modules/@anthropic-ai/claude-code-linux-${process.arch}/claude`;

/** Answers the first-run questions (theme, key, folder trust) and keeps the case's own ~/.claude.json. */
function onboard(): void {
  const file = `${process.env.HOME}/.claude.json`;
  const state = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
  const projects = {
    ...state.projects,
    "/case/repo": { ...state.projects?.["/case/repo"], hasTrustDialogAccepted: true },
  };
  writeFileSync(
    file,
    JSON.stringify({
      ...state,
      projects,
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [KEY], rejected: [] },
    }),
  );
}

export const claudeCode: Driver = {
  package: "@anthropic-ai/claude-code",
  launch({ baseUrl, prompt, setup }) {
    // Deferred tools are the first-party default, and a custom base URL is documented to turn them off.
    const env = { ANTHROPIC_BASE_URL: baseUrl, ANTHROPIC_API_KEY: KEY, ENABLE_TOOL_SEARCH: "true" };
    if (setup.mode !== "interactive") return { command: [CLAUDE, "-p", prompt], env };
    // The terminal UI needs a pty and never exits by itself.
    onboard();
    return {
      command: ["bash", "-c", `sleep 15 | script -qc "timeout --foreground 15 ${CLAUDE} '${prompt}'" /dev/null`],
      env: { ...env, TERM: "xterm-256color" },
    };
  },
  subagentCall: (subagent_type = "general-purpose") => ({
    name: "Agent",
    input: { description: "lab", prompt: "hi", subagent_type, run_in_background: false },
  }),
  readCall: (file_path) => ({ name: "Read", input: { file_path } }),
};
