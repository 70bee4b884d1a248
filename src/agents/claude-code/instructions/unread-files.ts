import type { Edit } from "../../../edits/edit.ts";
import type { FileTree } from "../../../files/file-tree.ts";
import { basename, child, dirname, isWithin, relative } from "../../../files/paths.ts";
import { TextFile } from "../../../files/text-file.ts";
import { blocksOf } from "../../../parse/markdown-blocks.ts";
import type { PassedOver } from "../../../prompt/prompt.ts";
import { sentBody } from "./body.ts";
import { type Discovery, type Hidden, RULES } from "./discovery.ts";
import { spelled } from "./import-checks.ts";
import { type Entry, filesUnder } from "./loader.ts";
import type { Startup } from "./startup.ts";

/** Whether a loaded file points the model at this one, so that its author knows it is not sent. */
function isPointedAt({ tree }: Startup, path: string, entries: readonly Entry[]): boolean {
  const fromRoot = tree.show(path);
  return entries.some(({ file, folder }) => {
    const { text } = sentBody(file);
    if (!text.includes(basename(path))) return false;
    const names = [
      fromRoot,
      relative(dirname(file.path), path),
      ...(isWithin(path, folder) ? [relative(folder, path)] : []),
    ];
    return names.some((name) => text.includes(name));
  });
}

/** Ends `host` with a line that imports `path`. A link may serve other folders too, so that is left to a person. */
function importEdits(tree: FileTree, host: string, line: string, path: string): Edit[] | undefined {
  const file = tree.read(host);
  if (tree.isLink(host) || file?.isUtf16) return undefined;
  const eol = /\r?\n/.exec((file ?? tree.read(path))?.text ?? "")?.[0] ?? "\n";
  if (!file) return [{ path: host, content: line + eol }];
  const end = file.text.length;
  const gap = /(?:^|\n\r?\n)$/.test(file.text) ? "" : file.text.endsWith("\n") ? eol : eol + eol;
  const text = gap + line + eol;
  // In a code block or comment that is left open, the line would be no import.
  const last = blocksOf(new TextFile(host, file.text + text)).at(-1);
  return last?.first === last?.last ? [{ path: host, span: [end, end], text }] : undefined;
}

/** The start at the root judges every AGENTS.md. Another adds only one above it that its own CLAUDE.md hides. */
function howToSend({ tree, cwd }: Startup, { path, folder }: Hidden, by: string): Partial<PassedOver> {
  const isAbove = cwd !== tree.root;
  if (isAbove && (isWithin(folder, cwd) || !isWithin(by, cwd))) return {};
  const owner = isAbove ? cwd : folder;
  const host = by === child(owner, ".claude/CLAUDE.md") ? by : child(owner, "CLAUDE.md");
  const line = spelled(relative(dirname(tree.realPath(host) ?? host), path));
  // One sentence serves all the folders that one file hides, whether or not they have a CLAUDE.md yet.
  const place =
    dirname(host) === dirname(path) && !tree.isLink(host) ? "a CLAUDE.md in the same folder" : tree.show(host);
  const remedy = { text: `Put the line ${line} in ${place}.`, edits: importEdits(tree, host, line, path) };
  if (!isAbove) return { remedy };
  return { remedy: { ...remedy, caveat: "Each user must approve that import when asked." }, maxSeverity: "info" };
}

function shadowed(startup: Startup, hidden: Hidden, entries: readonly Entry[]): PassedOver {
  const { tree, isOwn } = startup;
  const { path, by } = hidden;
  if (by === undefined) return { path, reason: "disabled", because: 'instructionFiles is set to "claude-md"' };
  const because = `${tree.show(by)} turns off its fallback to AGENTS.md`;
  const advice = isOwn(path) && isWithin(path, tree.root) ? howToSend(startup, hidden, by) : {};
  return {
    path,
    reason: "shadowed",
    by,
    because,
    ...(advice.remedy && !isPointedAt(startup, path, entries) && advice),
  };
}

function wrongPlace(path: string, because: string, text: string, isMeantForThisAgent = true): PassedOver {
  return { path, reason: "wrong-place", because, remedy: { text }, isMeantForThisAgent };
}

function misnamedRules(startup: Startup, rules: string): PassedOver[] {
  const because = "only rules whose names end in .md are read";
  return filesUnder(startup, rules).flatMap((path) => {
    const renamed = path.replace(/\.(?:mdc|mdx|markdown|md)$/i, ".md");
    if (path.endsWith(".md")) return [];
    if (startup.tree.exists(renamed)) return { path, reason: "wrong-place", because };
    return wrongPlace(path, because, `Rename it to ${basename(renamed)}, and list any globs under paths.`);
  });
}

function misplacedIn(startup: Startup, folder: string): PassedOver[] {
  const { tree } = startup;
  const dotClaude = child(folder, ".claude");
  // Elsewhere, claude.md is as likely a page about Claude.
  const miscased = [...(folder === tree.root ? [folder] : []), dotClaude].flatMap((place) =>
    tree.exists(child(place, "CLAUDE.md"))
      ? []
      : tree.list(place).flatMap(({ name }) => (name.toLowerCase() === "claude.md" ? child(place, name) : [])),
  );
  return [
    ...miscased.map((path) =>
      wrongPlace(path, "on this disk the name must be exactly CLAUDE.md", "Rename it to CLAUDE.md."),
    ),
    wrongPlace(
      child(dotClaude, "CLAUDE.local.md"),
      "CLAUDE.local.md is not read inside .claude",
      "Move it up one folder.",
    ),
    wrongPlace(
      child(dotClaude, "instructions.md"),
      "that name is not read",
      "Move its text to CLAUDE.md, or import it from there.",
      false,
    ),
    ...misnamedRules(startup, child(folder, RULES)),
  ].filter(({ path }) => tree.isFile(path));
}

function misplacedAtHome(startup: Startup): PassedOver[] {
  const { tree, configDir } = startup;
  const local = child(configDir, "CLAUDE.local.md");
  const because = "CLAUDE.local.md is read only in a project";
  return [
    ...(tree.isFile(local) ? [wrongPlace(local, because, "Move its text to the CLAUDE.md beside it.")] : []),
    ...misnamedRules(startup, child(configDir, "rules")),
  ];
}

/** The files that look like instructions and are not sent, each once. `loaded` holds real paths. */
export function unreadFiles(
  startup: Startup,
  discovery: Discovery,
  loaded: ReadonlySet<string | undefined>,
): PassedOver[] {
  const { tree, share, isOwn } = startup;
  const { chain, below, upper, nested, hidden, log } = discovery;
  const entries = [...upper, ...nested];
  const misplaced = [
    ...share(["misplaced at home"], () => misplacedAtHome(startup)),
    ...[...chain, ...below].flatMap((folder) => share(["misplaced", folder], () => misplacedIn(startup, folder))),
  ];
  const told = new Set(loaded);
  const isUntold = ({ path }: { path: string }): boolean => {
    const real = tree.realPath(path);
    return !told.has(real) && Boolean(told.add(real));
  };
  const isExcused = (path: string): boolean => !isOwn(path) || isPointedAt(startup, path, entries);
  return [
    ...log.passedOver.filter(isUntold),
    ...hidden.filter(isUntold).map((each) => shadowed(startup, each, entries)),
    ...misplaced.filter(isUntold).map((each) => (isExcused(each.path) ? { ...each, remedy: undefined } : each)),
  ];
}
