import { openSession } from "../../src/engine/open.ts";
import { distinctSources } from "../../src/prompt/totals.ts";
import { bareStart, type Measurement, median } from "./measure.ts";

const EDITS = 41;

/** Asking a session again after a line is added to the first instruction file, as an editor does. */
export function measureEdit(folder: string): Measurement {
  const session = openSession([folder], { cwd: folder });
  const file = distinctSources(session.analyze().prompts).find(({ kind }) => kind === "instructions")?.file;
  if (!file) throw new Error(`No agent loads an instruction file in ${folder}.`);
  const path = session.tree.realPath(file.path) ?? file.path;
  const turns = Array.from({ length: EDITS }, (_, edit) => {
    const after = Buffer.concat([file.bytes, Buffer.from(`- Rule ${edit} is new.\n`)]);
    const start = performance.now();
    session.with(new Map([[path, { before: file.bytes, after }]])).analyze().findings;
    return { own: performance.now() - start, bare: bareStart(folder) };
  });
  return { milliseconds: median(turns.map(({ own }) => own)), bareMilliseconds: median(turns.map(({ bare }) => bare)) };
}
