import type { FileTree } from "../../files/file-tree.ts";
import { resolve, resolveWritten } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";

const WORD = String.raw`((?:"[^"]*"|'[^']*'|[^\s"'|&;<>()*?])+)`;
const CAT = new RegExp(String.raw`^cat\s+${WORD}$`);
const SCRIPT = new RegExp(String.raw`^(?:(?:ba|z)?sh\s+)?${WORD}$`);

/** A call that gives the time of day or a random value. A date alone changes no faster than the agent's own. */
const SOURCE = String.raw`(?:date(?:\s+-u)?(?:\s*(?=$|[)\x60])|\s+(?:-I[hms]|-R|["']?\+[^)\x60]*%[cHIMNRrSsTX]))|uuidgen\b|openssl rand\b)`;
const RUNS_SOURCE = new RegExp(`^${SOURCE}`);
const HOLDS_SOURCE = new RegExp(String.raw`(?:\$\(|\x60)${SOURCE}|\$\{?(?:S?RANDOM|EPOCHSECONDS|EPOCHREALTIME)\b`);
/** Output of a whole block or script goes elsewhere. */
const REDIRECTS_ALL = /^[ \t]*exec\s+[1&]?>|(?:^|[\s;])(?:\}|done|fi)[ \t]*[>|]|^\)[ \t]*[>|]/m;

/** Where a hook runs, and the folder of the plugin that it comes from. */
interface Folders {
  cwd: string;
  plugin?: string;
}

function fileNamed(tree: FileTree, pattern: RegExp, command: string, folders: Folders): TextFile | undefined {
  const word = pattern.exec(command.trim())?.[1]?.replace(/["']/g, "");
  const inPlugin = /^\$\{?CLAUDE_PLUGIN_ROOT\}?\/([^$]*)$/.exec(word ?? "")?.[1];
  if (inPlugin && folders.plugin) return tree.read(resolve(folders.plugin, inPlugin));
  const path = word?.replace(/^\$\{?CLAUDE_PROJECT_DIR\}?/, ".").replace(/^\$\{?HOME\}?/, "~");
  return path && !path.includes("$") ? tree.read(resolveWritten(path, folders.cwd, tree.home)) : undefined;
}

/** The file that a command prints, if it is nothing but `cat FILE`. */
export function printedFile(tree: FileTree, command: string, folders: Folders): TextFile | undefined {
  return fileNamed(tree, CAT, command, folders);
}

/** Indented lines may never run, so only the others count. */
function printsChangingValue(script: string): boolean {
  if (REDIRECTS_ALL.test(script)) return false;
  const changing = new Set<string>();
  const statements = script.split(/\r?\n/).flatMap((line) => (/^[^\s#]/.test(line) ? line.split(/;|&&/) : []));
  return statements.some((written) => {
    const statement = written.trim().replace(/'[^'%]*'/g, "");
    const changes =
      HOLDS_SOURCE.test(statement) ||
      [...statement.matchAll(/\$\{?(\w+)/g)].some(([, name = ""]) => changing.has(name));
    const assigned = /^(\w+)=/.exec(statement)?.[1];
    if (assigned && changes) changing.add(assigned);
    if (/[>|]/.test(statement.replace(/"[^"]*"/g, ""))) return false;
    return RUNS_SOURCE.test(statement) || (changes && /^(?:echo|printf)\s/.test(statement));
  });
}

/** Whether a command, or the shell script that it runs, plainly prints the time or a random value. */
export function isVolatile(tree: FileTree, command: string, folders: Folders): boolean {
  const script = fileNamed(tree, SCRIPT, command, folders);
  const isShell = script && (script.path.endsWith(".sh") || /^#!.*sh\b/.test(script.line(1)));
  return printsChangingValue(isShell ? script.text : command.trim());
}
