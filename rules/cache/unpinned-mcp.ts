import { count, quote } from "../../src/base/words.ts";
import { basename } from "../../src/files/paths.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { rewrittenTokens } from "../../src/prompt/cache.ts";
import type { Launch } from "../../src/prompt/server.ts";
import { rewriteSentence } from "../shared/costs.ts";
import { REWRITTEN } from "../shared/measures.ts";
import { allSources } from "../shared/prompts.ts";

const RUNNER = /^(?:npx|bunx|pnpx|uvx|dlx)(?:\.cmd|\.exe)?$/;
const PACKAGE = /^(?:@[\w.-]+\/)?\w[\w.-]*(?:@[\w.^~*-]+)?$/;
const EXACT_VERSION = /.@v?\d+\.\d+\.\d+/;

/** The package or image that a launch takes at whatever version is newest. */
function floatingName(launch: Launch): string | undefined {
  if (launch.type !== "stdio") return undefined;
  const words = [basename(launch.command), ...launch.args];
  const image = /^(?:docker|podman)/.test(words[0] ?? "") && words.find((word) => word.endsWith(":latest"));
  if (image) return image;
  const runner = words.findIndex((word) => RUNNER.test(word));
  const first =
    runner === -1 ? undefined : words.slice(runner + 1).find((word) => !/^-(?!-(?:package|from)=)/.test(word));
  const name = first?.replace(/^--\w+=/, "");
  if (!name || !PACKAGE.test(name) || EXACT_VERSION.test(name)) return undefined;
  // Without -y or a tag, npx runs the project's own locked copy, such as tsx.
  const fetches = words[runner] !== "npx" || words.some((word) => /^(?:-y|--yes)$/.test(word)) || /.@/.test(name);
  return fetches ? name : undefined;
}

export default defineRule({
  id: "unpinned-mcp",
  group: "cache",
  severity: "info",
  summary: "Tools that are sent in every request come from a floating version",
  options: {},
  traits: { costsMoney: true },
  measure: REWRITTEN,
  *check(context) {
    for (const [source, prompts] of allSources(context.prompts)) {
      const { server } = source;
      const name = server?.delivery === "eager" && floatingName(server.launch);
      const tokens = name ? rewrittenTokens(prompts[0], source) : 0;
      if (!server || !name || tokens === 0) continue;
      yield {
        at: server.at,
        in: prompts,
        subject: server.name,
        harm: { value: tokens, unit: "token" },
        message: (agents) => [
          `A new release of ${quote(name)} changes the tools that head every request from ${agents}, and breaks the cache for ${count(tokens, "token")}`,
          rewriteSentence(prompts[0], tokens),
        ],
        remedies: [{ text: "Pin its version." }],
      };
    }
  },
});
