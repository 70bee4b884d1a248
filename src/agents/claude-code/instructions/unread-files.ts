import { joined } from "../../../base/collections.ts";
import { basename, child } from "../../../files/paths.ts";
import type { PassedOver } from "../../../prompt/prompt.ts";
import { type Discovery, RULES } from "./discovery.ts";
import { hiddenFiles, isPointedAt } from "./hidden-files.ts";
import { filesUnder } from "./loader.ts";
import type { Startup } from "./startup.ts";

function wrongPlace(path: string, because: string, text: string, isMeantForThisAgent = true): PassedOver {
  return { path, reason: "wrong-place", because, remedy: { text }, isMeantForThisAgent };
}

function misnamedRules(startup: Startup, rules: string): PassedOver[] {
  const because = "only rules whose names end in .md are read";
  return filesUnder(startup, rules).flatMap((path) => {
    const renamed = path.replace(/\.(?:mdc|mdx|markdown|md)$/i, ".md");
    if (path.endsWith(".md")) return [];
    if (startup.tree.exists(renamed)) return { path, reason: "wrong-place", because, isNormal: true };
    return wrongPlace(path, because, `Rename it to ${basename(renamed)}, and list any globs under paths.`);
  });
}

function misplacedIn(startup: Startup, folder: string): PassedOver[] {
  const { tree } = startup;
  const dotClaude = child(folder, ".claude");
  if (folder !== tree.root && !tree.exists(dotClaude)) return [];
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
    ...joined([...chain, ...below], (folder) => share(["misplaced", folder], () => misplacedIn(startup, folder))),
  ];
  const told = new Set(loaded);
  const isUntold = ({ path }: { path: string }): boolean => {
    const real = tree.realPath(path);
    return !told.has(real) && Boolean(told.add(real));
  };
  const isExcused = (path: string): boolean => !isOwn(path) || isPointedAt(startup, path, entries);
  return [
    ...log.passedOver.filter(isUntold),
    ...hiddenFiles(startup, hidden.filter(isUntold), entries),
    ...misplaced
      .filter(isUntold)
      .map((each) => (isExcused(each.path) ? { ...each, remedy: undefined, isNormal: true as const } : each)),
  ];
}
