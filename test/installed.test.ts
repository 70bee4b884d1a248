import { expect, test } from "vitest";
import { RECORDED_VERSION } from "../src/agents/claude-code/data.ts";
import { type Files, report } from "./support/memory.ts";

const PACKAGE = "~/lib/node_modules/@anthropic-ai/claude-code";
const linked = (path: string) => ({ "~/bin/claude": { link: path.replace("~", "..") }, [path]: "" });
const fromNpm = (version: string, name = "@anthropic-ai/claude-code") => ({
  ...linked(`${PACKAGE}/bin/claude.exe`),
  [`${PACKAGE}/package.json`]: { name, version },
});

function said(files: Files, options = {}) {
  const { prompts } = report(files, { agents: ["claude-code"], user: true, env: { PATH: "/home/me/bin" }, ...options });
  return prompts[0].assumed.filter((words) => words.includes("installed"));
}

test.each([
  ["npm's package", fromNpm("99.1.0")],
  ["its own installer's folder", linked("~/.local/share/claude/versions/99.1.0")],
  ["Homebrew's folder", linked("~/Caskroom/claude-code/99.1.0/claude")],
])("a newer agent is known from %s", (_, files) => {
  expect(said(files)).toEqual([`that the installed 99.1.0 acts like ${RECORDED_VERSION}`]);
});

test.each([
  ["the version modelled", fromNpm(RECORDED_VERSION), {}],
  ["an older one", fromNpm("1.0.0"), {}],
  ["another package's version", fromNpm("99.1.0", "wrapper"), {}],
  ["Node's version", linked("~/installs/node/99.1.0/bin/claude"), {}],
  ["one out of view", fromNpm("99.1.0"), { user: false }],
  ["one when the user names a version", fromNpm("99.1.0"), { agents: ["claude-code@2.1.0"] }],
])("nothing is said of %s", (_, files, options) => {
  expect(said(files, options)).toEqual([]);
});
