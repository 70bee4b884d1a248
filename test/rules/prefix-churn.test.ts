import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { describe, expect, test, vi } from "vitest";
import { lintSession } from "../../src/commands/lint.ts";
import { cli, folderWith, git, posixTest, repositoryWith, writeFiles } from "../support/cli.ts";
import { sessionOf } from "../support/memory.ts";
import { ruleTable } from "../support/rule-table.ts";
import { lines, skill } from "../support/text.ts";

const files = { "AGENTS.md": lines(300) };

ruleTable("prefix-churn", {
  "16 days": {
    files,
    model: "gpt-5",
    changed: { "AGENTS.md": 16 },
    finds: ["AGENTS.md:1 warning"],
    says: ["16 of the last 30 days", "tokens of the base prompt again", "That costs $"],
  },
  "exactly half": { files, changed: { "AGENTS.md": 15 } },
  "a lower share": {
    files,
    changed: { "AGENTS.md": 7 },
    config: { rules: { "prefix-churn": ["warning", { percent: 20 }] } },
    finds: ["AGENTS.md:1 warning"],
  },
  "a change that is nearly free": {
    files: { "AGENTS.md": "Be brief.\n" },
    changed: { "AGENTS.md": 30 },
    finds: ["AGENTS.md:1 info"],
  },
  "files whose text is not cached": {
    files: { ...files, "STATUS.md": "Busy.\n", ".agents/skills/one/SKILL.md": skill("one") },
    changed: { "STATUS.md": 30, ".agents/skills/one/SKILL.md": 30 },
  },
});

test("asks about no file when the rule is off", () => {
  const history = vi.fn(() => new Map());
  const askedWith = (config) => {
    lintSession(sessionOf(files, { config }).but({ history }));
    return history.mock.calls.flatMap(([paths]) => paths);
  };
  expect(askedWith({ rules: { "prefix-churn": "off" } })).toEqual([]);
  expect(askedWith({})).toContain("/repo/AGENTS.md");
});

describe("with git", () => {
  const daysAgo = (from: number, to: number) => Array.from({ length: from - to + 1 }, (_, index) => from - index);

  /** A repository with one commit to this file for each of these ages in days. */
  function changedAt(ages: number[], path = "AGENTS.md") {
    const root = repositoryWith();
    const commits = ages.map((age, index) =>
      [
        "commit refs/heads/main",
        `committer Test <test@example.com> ${Math.floor(Date.now() / 1000) - age * 86_400} +0000`,
        "data 0",
        `M 100644 inline ${path}`,
        `data <<END\n${lines(300)}Step ${index}.\nEND\n`,
      ].join("\n"),
    );
    execFileSync("git", ["fast-import", "--quiet"], { cwd: root, input: commits.join("\n") });
    git(root, "reset", "-q", "--hard");
    return root;
  }

  async function found(cwd: string, ...args: string[]) {
    const { findings } = JSON.parse((await cli(cwd, ["lint", "--format", "json", ...args])).stdout);
    return findings
      .filter(({ rule }) => rule === "prefix-churn")
      .map(({ path, message }) => `${path} ${message.match(/\d+/)}`);
  }

  test("counts days, not commits, and only the last 30", async () => {
    expect(await found(changedAt([...daysAgo(60, 40), ...daysAgo(20, 1), 1, 1]))).toEqual(["AGENTS.md 20"]);
    expect(await found(changedAt([...daysAgo(60, 31), ...Array(20).fill(2)]))).toEqual([]);
  });

  posixTest("follows a link, and works from a root inside the repository", async () => {
    const root = changedAt(daysAgo(20, 1), "app/规则 [1].md");
    writeFiles(root, { "app/AGENTS.md": { link: "规则 [1].md" } });
    expect(await found(root, "--root", "app")).toEqual(["AGENTS.md 20"]);
  });

  test("is silent with a shallow clone, no commits or no repository", async () => {
    const shallow = folderWith();
    git(shallow, "clone", "-q", "--depth", "20", pathToFileURL(changedAt(daysAgo(25, 1))).href, ".");
    for (const root of [shallow, repositoryWith(files), folderWith(files)]) expect(await found(root)).toEqual([]);
  });
});
