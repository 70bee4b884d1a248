import { mistakeTable } from "../support/mistakes.ts";

const STOPS = ["opencode.json:1 error invalid-config"];
const IGNORED = ["opencode.json:1 warning ignored-setting"];

const config = (values, files = {}) => ({
  "AGENTS.md": "Use pnpm.\n",
  "opencode.json": JSON.stringify(values),
  ...files,
});
const server = (entry) => config({ mcp: { tickets: { type: "local", command: ["tickets"], ...entry } } });
const model = (entry, provider = "bench") =>
  config({
    model: `${provider}/tiny`,
    provider: { [provider]: { npm: "@ai-sdk/openai-compatible", models: { tiny: entry } } },
  });
const headed = (path, yaml) => config({}, { [`.opencode/${path}`]: `---\n${yaml}\n---\nReview the change.\n` });

mistakeTable("opencode", {
  "a server's variables under env": {
    files: server({ env: { A: "b" } }),
    finds: IGNORED,
    says: ["Write it as environment."],
  },
  "a server's arguments under args": { files: server({ args: ["--all"] }), finds: IGNORED },
  "a server's timeout in quotes": {
    files: server({ timeout: "5" }),
    finds: ["opencode.json:1 error invalid-mcp-manifest"],
  },
  "a model of one's own with no limit": {
    files: model({ name: "Tiny" }),
    finds: ["opencode.json:1 warning compaction-disabled"],
    says: ["has no limit", "limit.context", "limit.output"],
  },
  "a model that the catalog may hold": { files: model({ name: "Tiny" }, "openrouter"), finds: [] },
  "an output limit of 0": {
    files: model({ limit: { context: 16384, output: 0 } }),
    finds: ["opencode.json:1 error base-exceeds-compaction"],
    says: ["no room", "A limit.output of 0 counts as unset", "limit.output to 2048"],
  },
  "an output limit of 0 in a large window": { files: model({ limit: { context: 200000, output: 0 } }), finds: [] },
  "a limit with no output": {
    files: model({ limit: { context: 200000 } }),
    finds: STOPS,
    says: ['"context" and "output"'],
  },
  "share as a switch": { files: config({ share: false }), finds: STOPS },
  "a choice that a variable fills in": { files: config({ share: "{env:SHARE}" }), finds: [] },
  "patterns for a tool that takes none": { files: config({ permission: { webfetch: { "*": "ask" } } }), finds: STOPS },
  "a command with no template": { files: config({ command: { ship: { prompt: "Ship it." } } }), finds: STOPS },
  "a language server with no command": { files: config({ lsp: { typescript: { enabled: true } } }), finds: STOPS },
  "plugins in the plural": { files: config({ plugins: ["a"] }), finds: IGNORED, says: ["Write it as plugin."] },
  "a color by name": {
    files: headed("agents/review.md", "color: blue"),
    finds: [".opencode/agents/review.md:2 error invalid-config"],
  },
  "a mode file with a wrong type": {
    files: headed("modes/review.md", "steps: many"),
    finds: [".opencode/modes/review.md:2 error invalid-frontmatter"],
  },
  "a command whose description is a list": {
    files: headed("commands/ship.md", "description: [ship]"),
    finds: [".opencode/commands/ship.md:2 error invalid-config"],
  },
  "a config under the global file's name": {
    files: config({}, { ".opencode/config.json": '{"model":"a/b"}' }),
    finds: [".opencode/config.json:1 warning unread-file"],
  },
});
