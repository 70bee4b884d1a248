import { type Driver, KEY } from "./driver.ts";

// Deep Agents is a library: it reads what its caller names. This caller names the places that the vendor's Python CLI uses.
const SCRIPT = `
import fs from "node:fs";
import { createRequire } from "node:module";
const { createDeepAgent, FilesystemBackend, findProjectRoot } = createRequire("/agent/")("deepagents");
const home = process.env.HOME;
const root = findProjectRoot();
const inProject = (...names) => (root ? names.map((name) => root + "/" + name) : []);
const agent = createDeepAgent({
  backend: new FilesystemBackend({ rootDir: process.cwd(), virtualMode: false }),
  memory: [home + "/.deepagents/agent/AGENTS.md", ...inProject(".deepagents/AGENTS.md", "AGENTS.md")],
  skills: [
    home + "/.deepagents/agent/skills", home + "/.agents/skills", ...inProject(".deepagents/skills", ".agents/skills"),
    ...[home + "/.claude/skills"].filter(fs.existsSync), ...inProject(".claude/skills"),
  ],
});
await agent.invoke({ messages: [{ role: "user", content: process.argv[1] }] });
`;

export const deepagents: Driver = {
  package: "deepagents",
  peers: ["@langchain/anthropic@1"],
  launch: ({ baseUrl, prompt }) => ({
    command: ["node", "--input-type=module", "--eval", SCRIPT, prompt],
    env: { ANTHROPIC_BASE_URL: baseUrl, ANTHROPIC_API_URL: baseUrl, ANTHROPIC_API_KEY: KEY },
  }),
  readCall: (file_path) => ({ name: "read_file", input: { file_path } }),
};
