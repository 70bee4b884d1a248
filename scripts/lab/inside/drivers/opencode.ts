import { type Driver, KEY } from "./driver.ts";

// The model comes from the case's own config. Without one, opencode picks its default for Anthropic, the only provider with a key.
export const opencode: Driver = {
  package: "opencode-ai",
  launch: ({ baseUrl, cwd, prompt, setup }) => {
    const provider = JSON.stringify(setup.files).match(/"(openai|google)\//)?.[1] ?? "anthropic";
    const wiring = {
      enabled_providers: [provider],
      provider: { [provider]: { options: { baseURL: `${baseUrl}/v1`, apiKey: KEY } } },
    };
    return {
      // A given title spares the extra request that would name the session.
      command: [
        `/agent/node_modules/opencode-linux-${process.arch}/bin/opencode`,
        "run",
        "--print-logs",
        "--title",
        "lab",
        prompt,
      ],
      env: {
        PWD: cwd, // opencode trusts PWD over the real working directory
        OPENCODE_CONFIG_CONTENT: JSON.stringify(wiring),
        OPENCODE_DISABLE_MODELS_FETCH: "1",
        OPENCODE_DISABLE_AUTOUPDATE: "1",
        npm_config_registry: baseUrl, // it installs its plugin SDK in the background at every start
      },
    };
  },
  readCall: (filePath) => ({ name: "read", input: { filePath } }),
};
