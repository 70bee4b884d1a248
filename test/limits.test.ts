import { describe, expect, test } from "vitest";
import { BAD_INPUTS, BYSTANDER, writeBadInput } from "../scripts/bench/bad-inputs.ts";
import { AGENTS } from "../src/agents/index.ts";
import { openSession } from "../src/engine/open.ts";
import { messageOf } from "../src/reporters/wording.ts";
import { cli, folderWith, repositoryWith } from "./support/cli.ts";
import { currentWording } from "./support/wording.ts";

/** What these rules say of a file holds without parsing it. */
const NEEDS_NO_PARSER = ["unchecked-file", "truncated-file"];

// Windows has no FIFOs, and links need a privilege there.
describe.skipIf(process.platform === "win32")("a bad input", { timeout: 60_000 }, () => {
  test.each(BAD_INPUTS)("$name", (input) => {
    const folder = folderWith();
    writeBadInput(folder, input);
    // Trying the remedies would repeat the run. The benchmark of limits does that.
    const session = openSession([], { cwd: folder, agents: AGENTS.map(({ id }) => id) });
    const findings = session.analyze().findings.map((finding) => ({ ...finding, message: messageOf(finding) }));
    const own = findings.filter(({ path }) => path === input.path);
    expect(own.map(({ message }) => message)).toContainEqual(expect.stringMatching(input.says));
    expect(findings).toContainEqual(expect.objectContaining({ rule: "broken-import", path: BYSTANDER }));
    if (!own.some(({ message }) => message.startsWith(currentWording("This file was not checked")))) return;
    expect(own.filter(({ rule }) => !NEEDS_NO_PARSER.includes(rule))).toEqual([]);
    expect(
      findings.filter(({ rule, path }) => rule === "broken-import" && path !== BYSTANDER).map(({ message }) => message),
    ).not.toContainEqual(expect.stringContaining(currentWording("There is no")));
  });

  describe.each(["config", "lock", "baseline"])("in our own %s", (kind) => {
    const name = `agent-budget.${kind}.json`;
    test.each([
      ["a link loop", () => ({ link: name }), "loop"],
      ["a link out of the repository", () => ({ link: "../a.json" }), "outside the repository"],
      ["deep nesting", () => "[".repeat(50_000) + "]".repeat(50_000), "100 levels"],
      ["a 10 MB line", () => `"${"a".repeat(10_000_000)}"`, "4,000,000 characters"],
      ["5 million newlines", () => "\n".repeat(5_000_000), "200,000 lines"],
      ["binary data", () => Buffer.from([0x7f, 0, 1, 0xff]), "JSON"],
    ])("%s ends the run", async (_, content, says) => {
      const folder = repositoryWith({
        [name]: content(),
        "CLAUDE.md": "Be brief.",
        ".mcp.json": '{"mcpServers":{"a":{"command":"a"}}}',
      });
      const { code, stderr } = await cli(folder, ["lint"]);
      expect(stderr).toContain(name);
      expect(stderr).toContain(says);
      expect(code).toBe(2);
    });
  });
});
