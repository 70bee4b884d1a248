import { cached, groupBy, oncePer } from "../../../base/collections.ts";
import { basename, child, dirname, isWithin, relative } from "../../../files/paths.ts";
import type { TextFile } from "../../../files/text-file.ts";
import { arrivesIn } from "../../../prompt/arrival.ts";
import type { PassedOver } from "../../../prompt/prompt.ts";
import { sentBody } from "./body.ts";
import type { Hidden } from "./discovery.ts";
import { importRemedies, type NeededImport } from "./import-remedies.ts";
import type { Entry } from "./loader.ts";
import type { Startup } from "./startup.ts";

const linesByName = oncePer((_: TextFile) => new Map<string, string>());

/** The sent lines that hold a name. Many files of one name are looked for in the same text. */
function linesNaming(file: TextFile, name: string): string {
  return cached(linesByName(file), name, () => {
    const { text } = sentBody(file);
    return (text.includes(name) ? text.split("\n") : []).filter((line) => line.includes(name)).join("\n");
  });
}

/** Whether a loaded file points the model at this one, so that its author knows it is not sent. */
export function isPointedAt({ tree }: Startup, path: string, entries: readonly Entry[]): boolean {
  const [fromRoot, parent, name] = [tree.show(path), dirname(path), basename(path)];
  const ending = child(basename(parent), name);
  return entries.some(({ file, folder }) => {
    const text = linesNaming(file, name);
    if (text === "") return false;
    // From any folder but its own and those below, a file's relative path ends in its folder's name and its own.
    const starts = [dirname(file.path), ...(isWithin(path, folder) ? [folder] : [])].filter(
      (start) => isWithin(start, parent) || text.includes(ending),
    );
    return text.includes(fromRoot) || starts.some((start) => text.includes(relative(start, path)));
  });
}

/** The start at the root judges every AGENTS.md. Another adds only one above it that its own CLAUDE.md hides. */
function isMissed(startup: Startup, { path, folder }: Hidden, by: string, entries: readonly Entry[]): boolean {
  const { tree, cwd, isOwn } = startup;
  if (!isOwn(path) || !isWithin(path, tree.root)) return false;
  if (cwd !== tree.root && (isWithin(folder, cwd) || !isWithin(by, cwd))) return false;
  // Beside a SOUL.md, it sets up an assistant that lives in that folder, and is not about the code.
  if (folder !== tree.root && tree.isFile(child(folder, "SOUL.md"))) return false;
  const sent = entries.map(({ file }) => ({ status: "full" as const, file }));
  return !isPointedAt(startup, path, entries) && !arrivesIn(tree.read(path), sent);
}

function neededImport({ tree, cwd }: Startup, { path, folder, by }: Hidden): NeededImport {
  const owner = cwd === tree.root ? folder : cwd;
  return { path, host: by === child(owner, ".claude/CLAUDE.md") ? by : child(owner, "CLAUDE.md") };
}

/** Why each AGENTS.md is not read. Those that one file hides share the remedy that imports them all. */
export function hiddenFiles(startup: Startup, hidden: readonly Hidden[], entries: readonly Entry[]): PassedOver[] {
  const { tree, cwd } = startup;
  return [...groupBy(hidden, ({ by }) => by)].flatMap(([by, files]) => {
    const needed = by === undefined ? [] : files.filter((file) => isMissed(startup, file, by, entries));
    const remedies = importRemedies(
      tree,
      needed.map((file) => neededImport(startup, file)),
    );
    return files.map(({ path }): PassedOver => {
      if (by === undefined)
        return { path, reason: "disabled", because: 'instructionFiles is set to "claude-md"', isNormal: true };
      const because = `${tree.show(by)} turns off its fallback to AGENTS.md`;
      const remedy = remedies.get(path);
      const shadowed: PassedOver = { path, reason: "shadowed", by, because, remedy };
      if (!remedy) return { ...shadowed, isNormal: true };
      if (cwd === tree.root) return shadowed;
      const caveat = "Each user must approve an import from above the start folder when asked.";
      return { ...shadowed, remedy: { ...remedy, caveat }, maxSeverity: "info" };
    });
  });
}
