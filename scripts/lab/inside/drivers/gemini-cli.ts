import { writeFileSync } from "node:fs";
import { type Driver, KEY } from "./driver.ts";

export const geminiCli: Driver = {
  package: "@google/gemini-cli",
  launch({ baseUrl, prompt }) {
    // The lowest settings layer. The model is the one "auto" falls back to; naming it skips a routing call that the recorder cannot answer.
    const defaults = {
      model: { name: "gemini-3.1-pro-preview" },
      privacy: { usageStatisticsEnabled: false },
      security: { auth: { selectedType: "gemini-api-key" } },
    };
    const file = `/tmp/system-defaults.json`;
    writeFileSync(file, JSON.stringify(defaults));
    return {
      command: ["node", "/agent/node_modules/@google/gemini-cli/bundle/gemini.js", "--prompt", prompt],
      env: {
        GEMINI_API_KEY: KEY,
        GOOGLE_GEMINI_BASE_URL: baseUrl,
        GEMINI_CLI_SYSTEM_DEFAULTS_PATH: file,
        GEMINI_CLI_NO_RELAUNCH: "true",
      },
    };
  },
  readCall: (file) => ({ name: "read_file", input: { file_path: file } }),
};
