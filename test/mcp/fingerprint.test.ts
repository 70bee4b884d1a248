import { expect, test } from "vitest";
import { topOf } from "../../src/files/text-file.ts";
import { fingerprintOf } from "../../src/manifests/fingerprint.ts";
import type { Launch } from "../../src/prompt/server.ts";
import { describeLaunch } from "../../src/snapshot/describe-launch.ts";
import { absolute, ROOT, sessionOf } from "../support/memory.ts";

const { tree } = sessionOf({});
const local = (args: string[], env = {}): Launch => ({ type: "stdio", command: "node", args, env });
const remote = (url: string, headers = {}): Launch => ({ type: "http", url, headers });
const print = (launch: Launch, path = ".mcp.json") =>
  fingerprintOf(tree, { name: "docs", at: topOf(absolute(path)), folder: ROOT, launch });

test.each<[string, (value: string) => Launch]>([
  ["a variable", (value) => local([], { GITHUB_PAT: value })],
  ["a flag", (value) => local(["--api-key", value])],
  ["a flag with =", (value) => local([`--accessToken=${value}`])],
  ["a variable for a container", (value) => local([`--env=DB_PASSWORD=${value}`])],
  ["a header in an argument", (value) => local(["--header", `Authorization: Bearer ${value}`])],
  ["a database's address", (value) => local([`postgres://me:${value}@db/app`])],
  ["a header", (value) => remote("https://example.com", { "X-Api-Key": value })],
  ["a query", (value) => remote(`https://example.com/?tools=all&key=${value}`)],
])("a secret in %s is neither shown nor part of the fingerprint", (_, launchWith) => {
  expect(print(launchWith("sesame"))).toBe(print(launchWith("hunter")));
  expect(describeLaunch(launchWith("sesame"))).not.toContain("sesame");
});

test.each<[string, (value: string) => Launch]>([
  ["an argument", (value) => local([value])],
  ["what follows a negated flag", (value) => local(["--no-auth", value])],
  ["a toolset", (value) => local([], { GITHUB_TOOLSETS: value })],
  ["a setting about secrets", (value) => local([], { AUTH_MODE: value })],
  ["a limit in tokens", (value) => local([], { MAX_TOKENS: value })],
  ["the name of a secret", (value) => local([], { [`${value}_TOKEN`]: "x" })],
  ["a query beside a secret", (value) => remote(`https://example.com/?key=x&tools=${value}`)],
])("%s is shown and changes the fingerprint", (_, launchWith) => {
  expect(print(launchWith("some"))).not.toBe(print(launchWith("all")));
  expect(describeLaunch(launchWith("some"))).toContain("some");
});

test("the order of variables and the agent do not count, but the package does", () => {
  const launch = local(["server.js"], { A: "1", B: "2" });
  expect(print(local(["server.js"], { B: "2", A: "1" }), ".codex/config.toml")).toBe(print(launch));
  expect(print(launch, "api/.mcp.json")).not.toBe(print(launch));
});

test("a variable's name is shown, and a random part of a URL is not", () => {
  expect(describeLaunch(remote("https://example.com/s/a1b2c3d4e5f6a7b8c9d0e1/mcp", { Token: "$DOCS" }))).toBe(
    'https://example.com/s/[hidden]/mcp "Token: $DOCS"',
  );
});
