import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { cli, repositoryWith } from "../support/cli.ts";

const HUSKY = ".husky/pre-commit";
const LEFTHOOK = "lefthook.yml";
const PRE_COMMIT = ".pre-commit-config.yaml";
const RUN = "npx --no -- agent-budget lint --staged --quiet";
const LINE = `${RUN} || exit`;

async function init(files) {
  const root = repositoryWith({ "AGENTS.md": "Be brief.", ...files });
  const again = async () => (await cli(root, ["init", "--pre-commit"])).stdout;
  const read = (name) => (existsSync(`${root}/${name}`) ? readFileSync(`${root}/${name}`, "utf8") : undefined);
  return { said: await again(), again, read };
}

test.each([
  [HUSKY, "npm test", `${LINE}\nnpm test`],
  [HUSKY, "# Tests\ncd web && exec npm test\n", `${LINE}\n# Tests\ncd web && exec npm test\n`],
  [HUSKY, '#!/bin/sh\n. "$HOME/env"\n\nexit 0\n', `#!/bin/sh\n. "$HOME/env"\n${LINE}\n\nexit 0\n`],
  [HUSKY, 'export A="one\ntwo"\n', `${LINE}\nexport A="one\ntwo"\n`],
  [HUSKY, `# ${RUN}\r\n`, `${LINE}\n# ${RUN}\r\n`],
  [LEFTHOOK, "# Example", `# Example\npre-commit:\n  commands:\n    agent-budget:\n      run: ${RUN}\n`],
  [LEFTHOOK, "pre-commit:", `pre-commit:\n  commands:\n    agent-budget:\n      run: ${RUN}\n`],
  [
    LEFTHOOK,
    "\uFEFFpre-commit:\r\n    parallel: true\r\n",
    `\uFEFFpre-commit:\r\n    commands:\r\n      agent-budget:\r\n        run: ${RUN}\r\n    parallel: true\r\n`,
  ],
  [
    ".config/lefthook.yaml",
    "pre-commit:\n  commands: # ours\n# Tests\n    test: { run: make }\n",
    `pre-commit:\n  commands: # ours\n    agent-budget:\n      run: ${RUN}\n# Tests\n    test: { run: make }\n`,
  ],
  [
    ".lefthook.yml",
    "pre-commit:\n  jobs:\n  - run: make\n",
    `pre-commit:\n  jobs:\n  - name: agent-budget\n    run: ${RUN}\n  - run: make\n`,
  ],
  [
    LEFTHOOK,
    "pre-push:\n  jobs:\n    - run: agent-budget lint\n",
    `pre-push:\n  jobs:\n    - run: agent-budget lint\npre-commit:\n  commands:\n    agent-budget:\n      run: ${RUN}\n`,
  ],
])("%s with %j gets the hook once", async (name, before, after) => {
  const { said, again, read } = await init({ [name]: before });
  expect(said).toContain(`Added the hook to ${name}. Add agent-budget as a dev dependency`);
  expect(await again()).toContain(`Kept ${name}, which already has the hook.`);
  expect([read(name), read(PRE_COMMIT)]).toEqual([after, undefined]);
});

test.each([
  [HUSKY, "#!/usr/bin/env node\nrun();\n", "not a shell script"],
  [HUSKY, "\uFEFFnpm test\n", "byte order mark"],
  ["lefthook.toml", "[pre-commit]\n", "only the YAML form"],
  [LEFTHOOK, "pre-commit: [\n", "not valid YAML"],
  [LEFTHOOK, "pre-commit: { commands: { test: { run: make } } }\n", "not a plain block"],
  [LEFTHOOK, "pre-commit: &all\n  jobs:\n    - run: make\npre-push: *all\n", "not a plain block"],
  [LEFTHOOK, "pre-commit:\n  commands:\n    agent-budget:\n      run: make\n", "not a plain block"],
  [LEFTHOOK, "pre-push: &all\n  commands:\n    test: { run: make }\npre-commit:\n  <<: *all\n", "from elsewhere"],
])("%s with %j is kept, and the command printed", async (name, text, cause) => {
  const { said, read } = await init({ [name]: text });
  expect(said).toMatch(new RegExp(`Kept ${name} as it is, because .*${cause}.*\n${RUN}`));
  expect([read(name), read(PRE_COMMIT)]).toEqual([text, undefined]);
});

test("husky with no hook yet gets a file", async () => {
  const { said, read } = await init({ "package.json": '{ "devDependencies": { "husky": "9", "agent-budget": "0" } }' });
  expect(said).toContain(`Added the hook to ${HUSKY}. Run "npx husky"`);
  expect(read(HUSKY)).toBe(`${LINE}\n`);
});

test("what a removed husky left behind does not count", async () => {
  const { read } = await init({ ".husky/_/h": "" });
  expect([read(HUSKY), parse(read(PRE_COMMIT)).repos.length]).toEqual([undefined, 1]);
});

test("a hook that one manager has is not added to another", async () => {
  const hooks = "repos:\n  - repo: local\n    hooks: [{ id: agent-budget }]\n";
  const { read } = await init({ [HUSKY]: "pre-commit run\n", [PRE_COMMIT]: hooks });
  expect([read(HUSKY), read(PRE_COMMIT)]).toEqual(["pre-commit run\n", hooks]);
});

test("pre-commit runs our hook whichever files change", () => {
  const [hook] = parse(readFileSync(".pre-commit-hooks.yaml", "utf8"));
  expect(hook).toMatchObject({ always_run: true, pass_filenames: false });
});
