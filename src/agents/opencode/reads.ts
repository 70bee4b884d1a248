import { oncePer } from "../../base/collections.ts";
import { ancestors, child, dirname, isWithin } from "../../files/paths.ts";
import type { Span, TextFile } from "../../files/text-file.ts";
import { budgetOf, type Unit } from "../../prompt/budget.ts";
import type { Source } from "../../prompt/prompt.ts";
import { countTokens } from "../../tokens/count.ts";
import type { AgentContext } from "../shared/agent.ts";
import { foldersWith } from "../shared/folders.ts";
import { type FileSourceOptions, fileSource } from "../shared/sources.ts";
import { READ, SIZES } from "./data.ts";
import { instructionNames, instructionSource } from "./instruction-files.ts";

function cutOf({ path }: TextFile, unit: Unit, limit: number, wanted: number): FileSourceOptions["cut"] {
  const name = unit === "character" ? "one line of a read" : "one read";
  const claims = [{ path, wanted, spent: limit }];
  return { budget: budgetOf({ name, covers: "file", unit, limit, claims }), amount: wanted - limit };
}

/** The read tool numbers whole lines until one of its limits is reached, and shortens very long ones. */
function readSource(file: TextFile): Source {
  const kept: Span[] = [];
  const lines: string[] = [];
  let [bytes, longest] = [-1, 0];
  for (let number = 1; number <= Math.min(file.lineCount, READ.lines); number++) {
    const whole = file.line(number);
    const line = whole.slice(0, READ.lineLength);
    bytes += 1 + Buffer.byteLength(line) + (line === whole ? 0 : READ.cutMarkerBytes);
    if (bytes > READ.bytes) break;
    longest = Math.max(longest, whole.length);
    kept.push([
      file.offsetOf(number),
      line === whole ? file.offsetOf(number + 1) : file.offsetOf(number) + line.length,
    ]);
    lines.push(`${number}: ${line}`);
  }
  let cut = longest > READ.lineLength ? cutOf(file, "character", READ.lineLength, longest) : undefined;
  if (bytes > READ.bytes) cut = cutOf(file, "byte", READ.bytes, Math.max(bytes, file.bytes.length));
  else if (file.lineCount > READ.lines) cut = cutOf(file, "line", READ.lines, file.lineCount);
  const wrapperTokens = SIZES.readFrame + countTokens(file.path);
  return fileSource(file, { kind: "other", load: "on-demand", kept, text: lines.join("\n"), wrapperTokens, cut });
}

/** Here each folder gives the first of the names that it has. */
function fileIn(context: AgentContext, folder: string): TextFile[] {
  return instructionNames(context)
    .flatMap((name) => context.tree.read(child(folder, name)) ?? [])
    .slice(0, 1);
}

/** A file in .opencode itself is reported as misplaced instead. */
const waitingSources = oncePer((context: AgentContext) =>
  foldersWith(context.tree, instructionNames(context))
    .filter((folder) => folder !== context.tree.root && !folder.endsWith("/.opencode") && context.isOwn(folder))
    .flatMap((folder) => fileIn(context, folder))
    .map((file) => {
      const folder = dirname(file.path);
      const when = `a file under ${context.tree.show(folder)} is read`;
      const matches = (path: string): boolean => path !== file.path && isWithin(path, folder);
      const source: Source = { ...instructionSource(file), load: "on-demand", trigger: { when, matches } };
      return { file, folder, source };
    }),
);

/** The files that were read with the instructions that each brought, then the instructions that still could come. */
export function onDemandSources(context: AgentContext, cwd: string, atStart: readonly TextFile[]): Source[] {
  const seen = new Set(atStart);
  const sources: Source[] = [];
  for (const read of context.reads.flatMap((path) => context.tree.read(path) ?? [])) {
    const folders = isWithin(read.path, cwd) ? ancestors(dirname(read.path), cwd).slice(0, -1) : [];
    const brought = folders
      .flatMap((folder) => fileIn(context, folder))
      .filter((file) => file !== read && !seen.has(file));
    for (const file of brought) seen.add(file);
    sources.push(
      readSource(read),
      ...brought.map((file): Source => ({ ...instructionSource(file), load: "on-demand" })),
    );
  }
  const waiting = waitingSources(context).filter(
    ({ file, folder }) => folder !== cwd && isWithin(folder, cwd) && !seen.has(file),
  );
  return [...sources, ...waiting.map(({ source }) => source)];
}
