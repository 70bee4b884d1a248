import { expect, test } from "vitest";
import { withFields } from "../support/documented.ts";
import { report } from "../support/memory.ts";
import { ruleTable } from "../support/rule-table.ts";

test.each(["opencode", "gemini-cli", "deepagents", "claw-code", "cursor", "copilot"])(
  "a report on %s owns up to a mode that is not modelled",
  (agent) => {
    const assumed = (mode) => report({}, { agents: [agent], mode }).prompts[0].assumed.join();
    expect(assumed("cron")).toContain("cron is not modelled");
    expect(assumed("interactive")).not.toContain("not modelled");
  },
);

const scoped = (globs) => ({ ".cursor/rules/a.mdc": withFields(`globs: ${globs}`) });
const workflow = (command) => ({
  ".gemini/settings.json": { mcpServers: { wiki: { command: "wiki-server" } } },
  ".github/workflows/ci.yml": `steps:\n  - run: |\n      ${command}\n`,
});

ruleTable("ignored-setting", {
  "a top-level glob that matches a file there": { files: { ...scoped("*.ts"), "a.ts": "", "src/b.ts": "" } },
  "a top-level glob for files that are yet to come": { files: scoped("*.ts") },
  "a top-level glob beside one with a folder": { files: { ...scoped("*.ts,src/*.ts"), "src/b.ts": "" } },
  "a workflow that never runs Gemini CLI": { files: workflow("mkdir -p out") },
  "a workflow that approves every tool": { files: workflow("gemini -p 'Review' \\\n        --yolo") },
  "a workflow that runs it through npx": {
    files: workflow("npx @google/gemini-cli@0.72.0 --prompt 'Review'"),
    finds: [".gemini/settings.json:3 info"],
  },
});
