import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Range } from "vscode-languageserver";
import { number } from "../../src/base/words.ts";
import { openTree } from "../../src/engine/open.ts";
import { child, resolve } from "../../src/files/paths.ts";
import { offersAt } from "../../src/lsp/actions.ts";
import { diagnosticsIn } from "../../src/lsp/diagnostics.ts";
import { hoverOf } from "../../src/lsp/hover.ts";
import { hintsOf, lensesOf, sentFile } from "../../src/lsp/sizes.ts";
import { Workspace } from "../../src/lsp/workspace.ts";
import { table } from "../../src/reporters/terminal.ts";
import { generateRepository, SMALL } from "./repositories.ts";

const EDITS = 1000;
/**
 * The first round loads the code, so growth is counted from its end. The npm script turns V8's later compilers off,
 * since their output would fill the heap for thousands of edits and look like a leak.
 */
const ROUND = 200;
const EDITS_PER_SAVE = 10;
/** Keeping just the text of each edit would take three times this. */
const MOST_GROWTH_MEGABYTES = 1;

function megabytesHeld(): number {
  if (!globalThis.gc) throw new Error('Run this with "npm run bench:editor".');
  // The second pass ends the freeing of buffers, which lie outside the heap and hold the files' bytes.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 2 ** 20;
}

/** All that an editor asks after a pause in typing. */
function ask({ view }: Workspace, path: string): void {
  const file = sentFile(view.session, path);
  if (!file || !diagnosticsIn(view).has(path)) throw new Error(`${path} should be sent, and have a finding.`);
  lensesOf(view.session, file);
  hintsOf(file, Range.create(0, 0, file.lineCount, 0));
  hoverOf(view.session, path, file.lineCount);
  offersAt(view, path, Range.create(file.lineCount - 1, 0, file.lineCount - 1, 0));
}

const root = resolve(realpathSync(mkdtempSync(join(tmpdir(), "agent-budget-bench-"))));
try {
  generateRepository(root, SMALL);
  writeFileSync(child(root, ".codex/config.toml"), "project_doc_max_bytes = 3000\n");
  const path = child(root, "AGENTS.md");
  const saved = readFileSync(path, "utf8");
  const workspace = new Workspace(openTree([root], { cwd: root }));
  const rows = [["Edits", "Memory held"]];
  const held: number[] = [];
  for (let done = 0; done < EDITS; done += ROUND) {
    for (let edit = done + 1; edit <= done + ROUND; edit++) {
      const text = `${saved}- Run step ${edit} before each commit.\n`;
      workspace.show(new Map([[path, text]]));
      if (edit % EDITS_PER_SAVE === 0) {
        writeFileSync(path, text);
        workspace.refresh([path]);
      }
      ask(workspace, path);
    }
    held.push(megabytesHeld());
    rows.push([number(done + ROUND), `${held.at(-1)?.toFixed(2)} MB`]);
  }
  const growth = (held.at(-1) ?? 0) - (held[0] ?? 0);
  const isFlat = growth <= MOST_GROWTH_MEGABYTES;
  if (!isFlat) process.exitCode = 1;
  console.log(`Node ${process.version}\n`);
  console.log(table(rows, { columns: 120, indent: "", right: [0, 1] }).join("\n"));
  console.log(`\nGrowth: ${growth.toFixed(2)} MB, at most ${MOST_GROWTH_MEGABYTES} MB: ${isFlat ? "ok" : "OVER"}`);
} finally {
  rmSync(root, { recursive: true, force: true });
}
