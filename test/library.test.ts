import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { lint, report, UsageError } from "../src/index.ts";
import { cli, folderWith, git, repositoryWith, writeFiles } from "./support/cli.ts";

const CUT = { "AGENTS.md": "Run the tests.\n".repeat(10), ".codex/config.toml": "project_doc_max_bytes = 60\n" };
const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);

test("lint gives what the command prints", async () => {
  const cwd = repositoryWith(CUT);
  const result = await lint({ cwd });
  expect(rulesOf(result)).toContain("truncated-file");
  expect(result).toStrictEqual(JSON.parse((await cli(cwd, ["lint", "--format", "json"])).stdout));
});

test("report gives what the command prints", async () => {
  const cwd = repositoryWith({ ...CUT, "pkg/a.txt": "" });
  const result = await report({ cwd, dir: "pkg", mode: "headless" });
  expect(result.prompts).toMatchObject([{ agent: "codex", cwd: "pkg", mode: "headless" }]);
  const { stdout } = await cli(cwd, ["report", "pkg", "--mode", "headless", "--format", "json"]);
  expect(result).toStrictEqual(JSON.parse(stdout));
});

test("each call reads the files anew, and `staged` reads the index", async () => {
  const cwd = repositoryWith(CUT);
  git(cwd, "add", ".");
  expect(rulesOf(await lint({ cwd }))).toContain("truncated-file");
  writeFiles(cwd, { "AGENTS.md": "Run the tests.\n" });
  expect(rulesOf(await lint({ cwd }))).not.toContain("truncated-file");
  expect(rulesOf(await lint({ cwd, staged: true }))).toContain("truncated-file");
});

test.each([
  [lint, { agents: ["codx"] }, 'Did you mean "codex"?'],
  [lint, { paths: ["nowhere"] }, "nowhere does not exist."],
  [report, { mode: "headles" }, 'Did you mean "headless"?'],
])("a wrong option rejects with a UsageError (%#)", async (call, options, message) => {
  const answer = call({ cwd: folderWith(), ...options });
  await expect(answer).rejects.toBeInstanceOf(UsageError);
  await expect(answer).rejects.toThrow(message);
});

test("import and require give the same exports", () => {
  const script = `
    const required = require("agent-budget");
    import("agent-budget").then((imported) => console.log(JSON.stringify(
      Object.keys(required).sort().map((name) => [name, imported[name] === required[name]]))));`;
  const printed = execFileSync(process.execPath, ["--input-type=commonjs", "-e", script], { encoding: "utf8" });
  expect(Object.fromEntries(JSON.parse(printed))).toEqual({
    UsageError: true,
    cost: true,
    lint: true,
    report: true,
    usage: true,
  });
});

test("the build keeps the licences of what it bundles, and of nothing else", () => {
  const text = readFileSync("dist/THIRD-PARTY-LICENSES.txt", "utf8");
  for (const name of ["commander", "micromark", "@humanwhocodes/momoa", "js-tiktoken", "@pydantic/genai-prices"])
    expect(text).toContain(`-\n${name} `);
  expect(text).toContain(readFileSync("node_modules/yaml/LICENSE", "utf8").trim());
  expect(text).not.toContain("-\nvitest ");
});
