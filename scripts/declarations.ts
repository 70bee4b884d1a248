// Writes dist/index.d.ts: the declarations that src/index.ts reaches, and no others. tsc's own output would bring
// whole modules along, and with them the types of Node and of our parsers, which a consumer need not have.
import { execSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const EMITTED = "dist/emitted";
const ENTRY = join(EMITTED, "src/index.d.ts");

/** tsc starts each statement in the first column, and indents all of it but the closing bracket. */
const DECLARATION =
  /^(?<comment>\/\*\*(?:(?!\*\/)[\s\S])*\*\/\n)?(?:export )?(?<code>(?:declare )?(?:interface|type|const|class|function) (?<name>\w+).*(?:\n[ }\]].*)*)/gm;
const IMPORT = /^import (?:type )?\{(?<names>.*)\} from "(?<from>\..*)\.ts";$/gm;
const COMMENT_OR_STRING = /\/\*[\s\S]*?\*\/|".*?"/g;

const kept = new Map<string, { file: string; text: string }>();

function matchesIn(file: string, pattern: RegExp): Partial<Record<string, string>>[] {
  return [...readFileSync(file, "utf8").matchAll(pattern)].map(({ groups = {} }) => groups);
}

/** Keeps what `name` means in `file`, and all that it mentions. A name that is neither declared nor imported is built in. */
function keep(name: string, file: string): void {
  const { comment = "", code } = matchesIn(file, DECLARATION).find((found) => found.name === name) ?? {};
  if (!code) {
    const source = matchesIn(file, IMPORT).find(({ names }) => names?.split(/\W+/).includes(name));
    if (source) keep(name, join(dirname(file), `${source.from}.d.ts`));
    return;
  }
  const earlier = kept.get(name);
  if (earlier?.file === file) return;
  if (earlier) throw new Error(`The library's types need ${name} from both ${earlier.file} and ${file}. Rename one.`);
  kept.set(name, { file, text: comment + code.replace(/\bBuffer\b/g, "Uint8Array") });
  for (const [mentioned] of code.replace(COMMENT_OR_STRING, "").matchAll(/\b[A-Z]\w*/g)) keep(mentioned, file);
}

const flags = "--noEmit false --declaration --emitDeclarationOnly --noCheck --newLine lf --rootDir .";
execSync(`tsc ${flags} --outDir ${EMITTED}`, { stdio: "inherit" });

const functions = matchesIn(ENTRY, DECLARATION).map(({ name }) => name);
const exports = [
  `export { ${functions.join(", ")} };`,
  ...(readFileSync(ENTRY, "utf8").match(/^export (?:type )?\{.*\};$/gm) ?? []),
];
for (const [name] of exports.join("").matchAll(/\w+/g)) keep(name, ENTRY);
writeFileSync("dist/index.d.ts", `${[...[...kept.values()].map(({ text }) => text), ...exports].join("\n")}\n`);
rmSync(EMITTED, { recursive: true });
