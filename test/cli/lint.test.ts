import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import stringWidth from "string-width";
import { describe, expect, test } from "vitest";
import { BUILT_CLI, cli, folderWith, repositoryWith } from "../support/cli.ts";
import { lines } from "../support/text.ts";

const CUT = { "AGENTS.md": `${lines(650)}## Releases\n${lines(50)}` };
const WARNED = { ".codex/config.toml": 'model_reasoning_effort = "xhigh"\n' };
const STARVED = {
  "AGENTS.md": lines(640),
  "packages/api/AGENTS.md": lines(100, "api"),
  "packages/api/v2/AGENTS.md": lines(10, "v2"),
  "服务/订单/AGENTS.md": lines(40, "zh"),
};

describe("exit codes", () => {
  test.each([
    [{ "AGENTS.md": "Be brief." }, [], 0],
    [CUT, [], 1],
    [WARNED, [], 0],
    [WARNED, ["--max-warnings", "1"], 0],
    [WARNED, ["--max-warnings", "0", "--quiet"], 1],
    [CUT, ["--help"], 0],
  ])("case %#", async (files, args, code) => {
    expect((await cli(repositoryWith(files), args)).code).toBe(code);
  });

  test.each([
    [["--agent", "codx"], 'Unknown agent "codx". Did you mean "codex"?'],
    [["--agent", "codex@new"], '"new" in --agent codex@new is not a version'],
    [["--formt", "json"], "Did you mean --format?"],
    [["--format", "jsn"], 'Did you mean "json"?'],
    [["--max-warnings", "few"], "Give a whole number"],
    [["reprot"], '"reprot" is not a command or a path. Did you mean "report"?'],
    [["lint", "missing.md"], "missing.md does not exist"],
    [["report", "AGENTS.md"], "AGENTS.md is not a folder"],
    [["report", "--mode", "corn"], 'Did you mean "cron"?'],
    [["--config", "AGENTS.md"], "AGENTS.md:1: not valid JSON"],
    [["--output", "AGENTS.md/out"], "Cannot write AGENTS.md/out"],
    [["lnit"], 'Did you mean "lint"?'],
  ])("%j is a usage error", async (args, message) => {
    const { code, stdout, stderr } = await cli(repositoryWith(CUT), args);
    expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
    expect(stderr).toContain(message);
    expect(stderr).not.toMatch(/^\s+at |bug/m);
  });
});

test("with no agent, one line says what was looked for", async () => {
  const { code, stdout } = await cli(folderWith({ "README.md": "Hello" }), []);
  expect(code).toBe(0);
  expect(stdout).toMatch(/^No agent found\. Looked for AGENTS\.md.*\n$/);
});

test("JSON has the documented fields, and goes to a file on request", async () => {
  const root = repositoryWith(CUT);
  expect((await cli(root, ["--format", "json", "--output", "out/result.json"])).stdout).toBe("");
  const result = JSON.parse(readFileSync(`${root}/out/result.json`, "utf8"));
  expect(result).toMatchObject({ schemaVersion: 1, root, prompts: [{ agent: "codex", version: "0.177.3", cwd: "." }] });
  expect(result.findings).toEqual([
    {
      ...{ rule: "truncated-file", severity: "error", path: "AGENTS.md", line: 657, column: 1, endLine: 701 },
      ...{
        agents: ["codex"],
        startFolders: ["."],
        message: expect.stringContaining('"Releases"'),
        help: expect.any(String),
        endColumn: 50,
        remedies: expect.any(Array),
      },
    },
  ]);
});

test("paths keep the findings in them, or caused by them, wherever we run", async () => {
  const root = repositoryWith(STARVED);
  const found = async (cwd: string, path: string) =>
    JSON.parse((await cli(cwd, [path, "--format", "json"])).stdout).findings.map((finding) => finding.path);
  expect(await found(`${root}/packages`, "api/v2")).toEqual(["packages/api/v2/AGENTS.md"]);
  expect(await found(folderWith(), `${root}/AGENTS.md`)).toHaveLength(3);
});

describe("text", () => {
  test("files starved by one root file make one block, in 80 columns, aligned past Chinese paths", async () => {
    const { stdout } = await cli(repositoryWith(STARVED), ["--quiet"]);
    expect(stdout).toMatchInlineSnapshot(`
      "AGENTS.md  error  In Codex it takes 32,000 of the 32,768 bytes that instruction
          files share, so 3 files lose text  [truncated-file, skipped-file]
        First lost line              Lost
        packages/api/AGENTS.md:16    4,232 bytes (85%)
        服务/订单/AGENTS.md:16       1,232 bytes (62%)
        packages/api/v2/AGENTS.md:1  all 500 bytes
        agent-budget why FILE shows the sections that a file loses.
        Fix: Move 4,732 bytes out of AGENTS.md, packages/api/AGENTS.md and
        packages/api/v2/AGENTS.md.
        Or set project_doc_max_bytes to 45000 in .codex/config.toml. That saves all 3
        start folders that lose text, adds up to 1,341 tokens to a request and brings
        1 new warning (base-prompt-size). Codex reads that file only once the
        repository is trusted, so not on a fresh clone or in CI.

      Text from 3 files never reaches Codex, in 3 of 4 start folders. Start with
      AGENTS.md, which is behind all of them.
      3 errors
      "
    `);
    expect(Math.max(...stdout.split("\n").map((line) => stringWidth(line)))).toBeLessThanOrEqual(80);
  });

  test("a flood of one warning is cut short, and still counted", async () => {
    const { stdout } = await cli(repositoryWith({ "AGENTS.md": "Current time: 10:00\n".repeat(25) }), []);
    expect(stdout.match(/\[volatile-content\]/g)).toHaveLength(20);
    expect(stdout).toMatch(/and 5 more of volatile-content.*\n\n25 warnings\n$/);
  });

  test("files hidden by one file make one block", async () => {
    const files = { "CLAUDE.md": "Be brief.", "a/AGENTS.md": "Use tabs.", "b/AGENTS.md": "Use spaces." };
    const { stdout } = await cli(repositoryWith(files), []);
    expect(stdout).toMatch(
      /^CLAUDE\.md +warning .*so 2 files[^[]*\[shadowed-file\]\n {2}a\/AGENTS\.md\n {2}b\/AGENTS\.md\n/m,
    );
  });

  test.each([
    [{ isTTY: true }, true],
    [{ isTTY: true, env: { NO_COLOR: "1" } }, false],
    [{ isTTY: false }, false],
    [{ isTTY: false, env: { FORCE_COLOR: "1" } }, true],
  ])("colour with %j is %s", async (terminal, hasColor) => {
    expect((await cli(repositoryWith(CUT), [], terminal)).stdout.includes("\x1B[")).toBe(hasColor);
  });

  test("a heading cannot drive the terminal", async () => {
    const { stdout } = await cli(repositoryWith({ "AGENTS.md": `${lines(700)}# \x1B[2Jgone\n` }), []);
    expect(stdout).toContain("[2Jgone");
    expect(stdout).not.toContain("\x1B");
  });

  test("--quiet prints nothing when there is no error", async () => {
    expect((await cli(repositoryWith(WARNED), ["--quiet"])).stdout).toBe("");
  });
});

test("the built command runs, and reads home only with --user", () => {
  const home = folderWith({ ".codex/AGENTS.md": lines(3) });
  const cwd = repositoryWith({ "AGENTS.md": lines(2) });
  const paths = (...args: string[]) => {
    const env = { HOME: home, USERPROFILE: home };
    const { stdout } = spawnSync(process.execPath, [BUILT_CLI, "report", "--format", "json", ...args], {
      cwd,
      env,
      encoding: "utf8",
    });
    return JSON.parse(stdout).prompts[0].sources.flatMap(({ path }) => path ?? []);
  };
  expect(paths()).toEqual(["AGENTS.md"]);
  expect(paths("--user")).toEqual(["~/.codex/AGENTS.md", "AGENTS.md"]);
});
