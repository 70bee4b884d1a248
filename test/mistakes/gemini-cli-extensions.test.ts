import { mistakeTable } from "../support/mistakes.ts";

const MANIFEST = "kit/gemini-extension.json";
const kit = (manifest = {}, files = {}) => ({ [MANIFEST]: { name: "kit", version: "1.0.0", ...manifest }, ...files });

mistakeTable("gemini-cli", {
  "a sound extension": { files: kit({}, { "kit/GEMINI.md": "Use pnpm.\n" }), finds: [] },
  "there is no version": { files: kit({ version: undefined }), finds: [`${MANIFEST}:1 error invalid-config`] },
  "the name has an underscore": { files: kit({ name: "my_kit" }), finds: [`${MANIFEST}:2 error invalid-config`] },
  "the context file is missing": {
    files: kit({ contextFileName: "RULES.md" }),
    finds: [`${MANIFEST}:4 warning ignored-setting`],
  },
  "it trusts its own server": {
    files: kit({ mcpServers: { wiki: { command: "wiki-server", trust: true } } }),
    finds: [`${MANIFEST}:7 warning ignored-setting`],
    says: ["mcp.allowed"],
  },
  "it removes a built-in tool": {
    files: kit({ excludeTools: ["run_shell_command"] }),
    finds: [`${MANIFEST}:4 warning plugin-side-effect`],
  },
  "it lies in the project's .gemini folder": {
    files: { ".gemini/extensions/kit/gemini-extension.json": { name: "kit", version: "1.0.0" } },
    finds: [".gemini/extensions/kit/gemini-extension.json:1 warning unread-file"],
    says: ["gemini extensions link"],
  },
});
