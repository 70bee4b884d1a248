import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { type Driver, KEY } from "./driver.ts";

const DEFAULT_MODEL = "gpt-5.6-sol";

// Factory's own models need a login, so the case's model joins the personal settings as a custom one.
export const droid: Driver = {
  package: "droid",
  launch({ baseUrl, prompt, setup }) {
    const model = JSON.stringify(setup.files).match(/"((?:claude|gpt)-[\w.-]+)\\"/)?.[1] ?? DEFAULT_MODEL;
    const customModels = [{ model, baseUrl, apiKey: KEY, provider: model.startsWith("gpt") ? "openai" : "anthropic" }];
    const folder = `${process.env.HOME}/.factory`;
    const file = `${folder}/settings.json`;
    const settings = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
    mkdirSync(folder, { recursive: true });
    // Without blockOnMcpLoad, whether a server is in the first request depends on a race.
    writeFileSync(file, JSON.stringify({ ...settings, customModels, blockOnMcpLoad: true }));
    // The terminal interface needs a login too. A run that may use every tool stands in for it.
    const autonomy = setup.mode === "interactive" ? ["--auto", "high"] : [];
    const program = `/agent/node_modules/@factory/cli-linux-${process.arch}/bin/droid`;
    return { command: [program, "exec", "--model", `custom:${model}`, ...autonomy, prompt], env: {} };
  },
  readCall: (file_path) => ({ name: "Read", input: { file_path } }),
};
