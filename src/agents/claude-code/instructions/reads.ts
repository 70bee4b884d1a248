import type { TextFile } from "../../../files/text-file.ts";
import type { Source } from "../../../prompt/prompt.ts";
import { fileSource } from "../../shared/sources.ts";
import { READ_LIMITS, WRAPPERS } from "./data.ts";
import { fileBudget } from "./sources.ts";
import type { Startup } from "./startup.ts";

const LIMIT_VARIABLE = "CLAUDE_CODE_FILE_READ_MAX_OUTPUT_TOKENS";
const READ = { kind: "other", load: "on-demand" } as const;
const name = "one read";

function refusal(file: TextFile): Source {
  const amount = file.bytes.length;
  const budget = fileBudget(file, { name, unit: "byte", limit: READ_LIMITS.bytes }, amount, 0);
  return fileSource(file, { ...READ, kept: [], wrapperTokens: WRAPPERS.readRefusal, cut: { budget, amount } });
}

/** What the Read tool gives: the numbered lines of the whole file, a first page, or an error. */
function readSource({ env }: Startup, file: TextFile): Source {
  if (file.bytes.length > READ_LIMITS.bytes) return refusal(file);
  const limit = Math.max(0, Number.parseInt(env(LIMIT_VARIABLE) ?? "", 10)) || READ_LIMITS.tokens;
  const estimate = (text: string): number =>
    Math.round(text.replaceAll("\r\n", "\n").length / READ_LIMITS.unitsPerToken);
  const wanted = estimate(file.text);
  const allLines = file.text.split("\n").length;
  if (wanted <= limit) return fileSource(file, { ...READ, wrapperTokens: allLines * WRAPPERS.readLine });

  const lines = Math.max(1, Math.floor(((allLines * limit) / wanted) * READ_LIMITS.pageShare));
  const end = Math.min(file.offsetOf(lines + 1), limit * READ_LIMITS.unitsPerToken);
  const spent = estimate(file.text.slice(0, end));
  const budget = fileBudget(file, { name, unit: "token", limit, raisedBy: { name: LIMIT_VARIABLE } }, wanted, spent);
  const wrapperTokens = lines * WRAPPERS.readLine + WRAPPERS.readPage;
  return fileSource(file, { ...READ, kept: [[0, end]], wrapperTokens, cut: { budget, amount: wanted - spent } });
}

/** The files read, each followed by what it brings in, and then the sources that still wait. */
export function afterReads(startup: Startup, waiting: readonly Source[], reads: readonly string[]): Source[] {
  const { tree } = startup;
  const sources: Source[] = [];
  const arrived = new Set<string | undefined>();
  const isNew = ({ path = "" }: Source): boolean => !arrived.has(tree.realPath(path));
  for (const file of reads.flatMap((path) => tree.read(path) ?? [])) {
    const read = readSource(startup, file);
    sources.push(read);
    if (read.status === "skipped") continue;
    arrived.add(tree.realPath(file.path));
    for (const source of waiting) {
      if (!isNew(source) || !source.trigger?.matches?.(file.path)) continue;
      arrived.add(tree.realPath(source.path ?? ""));
      sources.push({ ...source, trigger: undefined });
    }
  }
  return [...sources, ...waiting.filter(isNew)];
}
