import { mkdirSync, writeFileSync } from "node:fs";
import { type Driver, KEY } from "./driver.ts";

// Anthropic is the only provider with a key, so Pi picks its default model there unless the case names one.
export const pi: Driver = {
  package: "@earendil-works/pi-coding-agent",
  launch({ baseUrl, prompt }) {
    const folder = `${process.env.HOME}/.pi/agent`;
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${folder}/models.json`, JSON.stringify({ providers: { anthropic: { baseUrl } } }));
    return {
      command: ["/agent/node_modules/.bin/pi", "--approve", "--print", prompt],
      env: { PI_OFFLINE: "1", ANTHROPIC_API_KEY: KEY },
    };
  },
  readCall: (path) => ({ name: "read", input: { path } }),
};
