import { type Driver, KEY } from "./driver.ts";

export const codex: Driver = {
  package: "@openai/codex",
  launch: ({ baseUrl, prompt, setup }) => ({
    command: [
      "/agent/node_modules/.bin/codex",
      "exec",
      "--skip-git-repo-check",
      "-c",
      'model_provider="lab"',
      "-c",
      `model_providers.lab={name="lab",base_url="${baseUrl}/v1",wire_api="responses",env_key="LAB_KEY"}`,
      ...(setup.args ?? []),
      prompt,
    ],
    env: { LAB_KEY: KEY },
  }),
  // Codex has no read tool: files are read through the shell.
  readCall: (file) => ({ name: "exec_command", input: { cmd: `cat ${file}`, login: false } }),
};
