import { expect, test } from "vitest";
import { cli, repositoryWith } from "../support/cli.ts";

const CONFIG = "agent-budget.config.json";
const run = (files) => cli(repositoryWith({ "AGENTS.md": "Be brief.\n", ...files }), ["lint"]);

test.each([
  [CONFIG, '{\n"budget": {"total": 1},\n"budget": {}\n}', ":2: budget is set here and again on line 3."],
  [
    CONFIG,
    '{"overrides": [{"files": ["a"],\n"files": ["b"]}]}',
    ":1: overrides[0].files is set here and again on line 2.",
  ],
  ["package.json", '{"agentBudget": {},\n"agentBudget": {}}', ":1: agentBudget is set here and again on line 2."],
  [CONFIG, Buffer.from('{"ignore": ["café/**"]}', "latin1"), ":1: the file is not UTF-8."],
  [CONFIG, '{"version": "1"}', ':1: version cannot be "1". Write it without quotes.'],
  [CONFIG, '{"budget": {"mcp": "100"}}', ":1: budget.mcp must be a whole number, without quotes."],
  [CONFIG, "", ":1: the file is empty."],
  [CONFIG, "\uFEFF\r\n", ":1: the file is empty."],
  [CONFIG, "{", ":1: not valid JSON: unexpected end of the file."],
  [CONFIG, "{“budget”: {}}", ":1: not valid JSON: a curly quote"],
])("%s as %j stops the run and names the cause", async (path, content, cause) => {
  expect(await run({ [path]: content })).toMatchObject({ code: 2, stderr: expect.stringContaining(path + cause) });
});

test("a folder in the config's place stops the run", async () => {
  const stderr = expect.stringContaining(`${CONFIG} was not read: it is not a file.`);
  expect(await run({ [`${CONFIG}/a`]: "" })).toMatchObject({ code: 2, stderr });
});

test("a key twice elsewhere in package.json is not our business", async () => {
  expect(await run({ "package.json": '{"name": "a", "name": "b", "agentBudget": {}}' })).toMatchObject({ code: 0 });
});
