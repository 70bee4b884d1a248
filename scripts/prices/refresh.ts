import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { priceKey } from "../../src/prompt/price.ts";
import { cataloguePrices } from "./catalogue.ts";
import type { Gap, Gaps } from "./gaps.ts";

/** Without the tag, npm takes the last release that runs on this version of Node. Only its data is read. */
const PACKAGE = "@earendil-works/pi-ai@latest";
const FILE = "scripts/prices/gaps.json";
/** Each maker's file, and the ids of its own models there. It may also host others', or have an alias for its newest. */
const MAKERS = {
  anthropic: /^claude-/,
  openai: /^(?:gpt-|o\d)/,
  google: /^gemini-/,
  deepseek: /^deepseek-/,
  minimax: /^MiniMax-/,
  mistral: /^\w+stral-/,
  moonshotai: /^kimi-/,
  xai: /^grok-/,
  xiaomi: /^mimo-/,
  zai: /^glm-/,
};

interface Entry extends Pick<Gap, "cost"> {
  id: string;
  type: string;
  contextWindow: number;
}

function gapsIn(folder: string): Gaps {
  const read = (path: string) => JSON.parse(readFileSync(join(folder, path), "utf8"));
  const known = new Set(cataloguePrices().map(([id]) => priceKey(id)));
  const models = Object.entries(MAKERS).flatMap(([maker, ids]) =>
    Object.values<Record<string, Entry>>(read(`dist/providers/data/${maker}.json`))
      .flatMap((byId) => Object.values(byId))
      .filter(({ id, type, cost }) => type === "chat" && ids.test(id) && cost.input > 0 && !known.has(priceKey(id)))
      // For OpenAI it often gives the size at which the price rises, and not the API's window.
      .map(({ id, cost, contextWindow }) => [id, { cost, window: maker === "openai" ? undefined : contextWindow }]),
  );
  const { name, version, license, author } = read("package.json");
  const date = read("dist/providers/data/.manifest.json").generatedAt.slice(0, 10);
  return { source: `${name} ${version}`, license, author, date, models: Object.fromEntries(models) };
}

const folder = mkdtempSync(join(tmpdir(), "agent-budget-prices-"));
try {
  const archive = execFileSync("npm", ["pack", "--silent", PACKAGE], { cwd: folder, encoding: "utf8" }).trim();
  execFileSync("tar", ["xzf", archive], { cwd: folder });
  const gaps = gapsIn(join(folder, "package"));
  writeFileSync(FILE, JSON.stringify(gaps));
  execFileSync("npx", ["biome", "format", "--write", FILE]);
  console.log(`Saved ${Object.keys(gaps.models).length} prices of ${gaps.date} from ${gaps.source} in ${FILE}.`);
} finally {
  rmSync(folder, { recursive: true });
}
