import { ruleTable } from "../support/rule-table.ts";
import { lines } from "../support/text.ts";

const row = (text: string, line?: number) => [
  text,
  { files: { "AGENTS.md": `${text}\n` }, finds: line ? [`AGENTS.md:${line} info`] : [] },
];

ruleTable("unbounded-command", {
  ...Object.fromEntries([
    ...[
      "Run `git log` before you start.",
      "\uFEFFAlways run `git status` and `git log --oneline`.\r",
      "- Before each task, run `git --no-pager log -p`.",
      "1. Check the history with `git log`.",
      "Start by running `git log`.",
      "Run git log before you start.",
      "Never guess. Run `git log`.",
      "When a test fails, read `docker compose logs api`.",
      "Review the output of `kubectl logs <pod> -c app`.",
      "开始前先运行 `git log` 查看历史。",
      "每次任务前执行git log了解历史。",
    ].map((text) => row(text, 1)),
    row("At the start, run:\n\n```sh\ngit status\ngit log\n```", 5),
    row("Run these first:\n- `git status`\n- `git log`", 3),
    row("## Don't\n- Push.\n## Do\n- Run `git log`.", 4),
    ...[
      "Never run `git log`.",
      "Do not, under any circumstances,\nrun `git log`.",
      "Don't:\n- Push to main.\n- Run `git log`.",
      "**Don't**\n\n- Run `git log`.",
      "## Don’t\n### Git\n- Run `git log`.",
      "Never run:\n\n```sh\ngit log\n```",
      "Use `git log -5` instead of `git log`.",
      "Running `git log` floods the context.",
      "`git log` shows the history.",
      "Subjects must read well in `git log`.",
      "Use short subjects, so that `git log --oneline` stays readable.",
      "Use the imperative mood, as seen in `git log`.",
      "The release script runs `git log`.",
      "You may run `git log` and `git diff`.",
      "## Allowed commands\n- `git log`",
      "Run these without asking:\n- `git log`",
      "Commands:\n\n```sh\ngit log\n```",
      "<!-- Run `git log` -->",
      "Run `git log -n 5`, `git log main..HEAD`, `git log --since=1.week` or `git log | head`.",
      "Run `git log` with `-n 20`.",
      "Use `git log` with `--diff-filter=M` to find the last edit.",
      "Run `git log` between the last two tags.",
      "Run `docker logs --tail 50 api` or `kubectl logs -l app=api`.",
      "不要运行 `git log`。",
      "## 禁止\n- 运行 `git log`",
      "可以使用 `git log`。",
      "发布脚本会运行 `git log`。",
      "运行 `git log -n 10`。",
    ].map((text) => row(text)),
  ]),
  "names the way out": {
    files: { "AGENTS.md": "Run `git log`.\n" },
    finds: ["AGENTS.md:1 info"],
    says: ["Codex", "every commit", "-n 20"],
  },
  "a line that is cut off": { files: { "AGENTS.md": `${lines(700)}\nRun \`git log\`.\n` } },
});
