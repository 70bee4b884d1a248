import { ruleTable } from "../support/rule-table.ts";

const hook = (command: string, model: string) => ({
  "CLAUDE.md": "Be brief.",
  ".claude/settings.json": JSON.stringify({
    model,
    hooks: { SessionStart: [{ hooks: [{ type: "command", command }] }] },
  }),
});

ruleTable("volatile-hook", {
  "steady output": { files: hook("echo keep the lock file up to date", "claude-sonnet-4-6") },
  "a clock behind the files": { files: hook("date", "claude-opus-5-6") },
  "a clock ahead of them": {
    files: hook("date", "claude-sonnet-4-6"),
    finds: [".claude/settings.json:1 warning"],
    says: ["Each change writes"],
  },
  "a random value": { files: hook("echo $RANDOM", "claude-sonnet-4-6"), finds: [".claude/settings.json:1 warning"] },
});
