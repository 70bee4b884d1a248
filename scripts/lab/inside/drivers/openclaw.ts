import { writeFileSync } from "node:fs";
import { type Driver, KEY } from "./driver.ts";

export const openclaw: Driver = {
  package: "openclaw",
  // Recent releases finish their install on first start, which needs /agent writable.
  firstStart: ["node", "/agent/node_modules/openclaw/openclaw.mjs", "--version"],
  launch({ baseUrl, prompt, setup: { provider = "anthropic", session } }) {
    // ANTHROPIC_BASE_URL is ignored for catalog models, so a config that includes the case's own points at the recorder.
    // A custom baseUrl drops the catalog's code-mode flag: a case on a model that has it must set tools.codeMode itself.
    const route = {
      anthropic: { baseUrl, api: "anthropic-messages", models: [] },
      openai: { baseUrl: `${baseUrl}/v1`, api: "openai-responses", apiKey: KEY, models: [] },
    }[provider];
    const config = `${process.env.HOME}/.openclaw/lab.json`;
    writeFileSync(
      config,
      JSON.stringify({ $include: "./openclaw.json", models: { providers: { [provider]: route } } }),
    );
    // `session` is a session key, such as agent:main:subagent:one.
    const target = session ? ["--session-key", session] : ["--agent", "main"];
    return {
      command: [
        "node",
        "/agent/node_modules/openclaw/openclaw.mjs",
        "agent",
        "--local",
        ...target,
        "--message",
        prompt,
      ],
      env: {
        OPENCLAW_CONFIG_PATH: config,
        OPENCLAW_NO_RESPAWN: "1",
        ...(provider === "anthropic" && { ANTHROPIC_API_KEY: KEY }),
      },
    };
  },
  readCall: (path) => ({ name: "read", input: { path } }),
};
