import { joined, oncePer, unique } from "../../../base/collections.ts";
import type { FileTree } from "../../../files/file-tree.ts";
import { ancestors, basename, child, dirname, isWithin } from "../../../files/paths.ts";
import { foldersNamed } from "../../../files/search.ts";
import { foldersWith } from "../../shared/folders.ts";
import { sentBody } from "./body.ts";
import { MANAGED_FOLDERS } from "./data.ts";
import { type Entry, isOversized, Loader, type Log } from "./loader.ts";
import type { Startup } from "./startup.ts";

const SHARED_NAMES = ["CLAUDE.md", ".claude/CLAUDE.md"];
const LOCAL_NAME = "CLAUDE.local.md";
const AGENTS_NAMES = ["AGENTS.md", ".claude/AGENTS.md"];
export const RULES = ".claude/rules";

/** An AGENTS.md that is not read, and the file that hides it unless a setting does. */
export interface Hidden {
  path: string;
  folder: string;
  by?: string;
}

export interface Discovery {
  /** The folders from the top of the disk down to the working directory. */
  chain: string[];
  /** The folders below it that have instruction files, parents first. */
  below: string[];
  /** From the user's folder and the chain, scoped rules included. */
  upper: Entry[];
  /** From the folders below. */
  nested: Entry[];
  hidden: Hidden[];
  log: Log;
}

/** The repository's folders with an instruction file or rules. */
export const instructionFolders = oncePer((tree: FileTree): string[] => {
  const withFile = foldersWith(tree, ["CLAUDE.md", LOCAL_NAME, "AGENTS.md"]);
  const withRules = foldersNamed(tree, [RULES]);
  const owners = [...withFile, ...withRules.map((rules) => dirname(rules))].map((folder) =>
    basename(folder) === ".claude" ? dirname(folder) : folder,
  );
  // A CLAUDE.md in a skill or among the rules is part of those.
  return unique(owners).filter((folder) => !folder.slice(tree.root.length).includes("/.claude/"));
});

/** A worktree inside its main checkout has its own copy of the shared files, so those of that checkout are skipped. */
function isAboveWorktree({ project, mainCheckout }: Startup, folder: string): boolean {
  return mainCheckout !== undefined && isWithin(folder, mainCheckout) && !isWithin(folder, project);
}

/** The first file in a folder that counts as a CLAUDE.md, and so hides AGENTS.md. */
function claudeMdIn(startup: Startup, folder: string): string | undefined {
  const { tree, configDir, isExcluded } = startup;
  return [...(isAboveWorktree(startup, folder) ? [] : SHARED_NAMES), LOCAL_NAME]
    .map((name) => child(folder, name))
    .find((path) => {
      const file = path !== child(configDir, "CLAUDE.md") && !isExcluded(path) && tree.read(path);
      return file && !isOversized(file) && sentBody(file).text !== "";
    });
}

function userEntries({ configDir, cwd }: Startup, loader: Loader): Entry[] {
  const origin = { role: "claude-md", folder: cwd, isUser: true } as const;
  return [
    ...joined([...MANAGED_FOLDERS, configDir], (folder) => loader.load(child(folder, "CLAUDE.md"), origin)),
    ...loader.loadRules(child(configDir, "rules"), origin),
  ];
}

/** Finds every file that this start loads at start or could load later. */
export function discover(startup: Startup, reads: readonly string[]): Discovery {
  const { tree, cwd, agentsMd } = startup;
  const log: Log = { passedOver: [], mentions: [], blank: [], external: new Set(), expansions: 0, unchecked: [] };
  const hidden: Hidden[] = [];
  const chain = ancestors(cwd).reverse();
  const hiderOfAll = chain.map((folder) => claudeMdIn(startup, folder)).find(Boolean);

  const entriesOf = (folder: string, loader: Loader): Entry[] => {
    const load = (names: readonly string[], role: Entry["role"]): Entry[] =>
      joined(names, (name) => loader.load(child(folder, name), { role, folder, isUser: false }));
    if (isAboveWorktree(startup, folder)) return load([LOCAL_NAME], "claude-md");
    const by = agentsMd === "fallback" ? (hiderOfAll ?? claudeMdIn(startup, folder)) : undefined;
    const readsAgentsMd = agentsMd !== "never" && by === undefined;
    const unread = readsAgentsMd ? [] : AGENTS_NAMES.map((name) => child(folder, name));
    hidden.push(...unread.filter((path) => tree.isFile(path)).map((path) => ({ path, folder, by })));
    return [
      ...load(SHARED_NAMES, "claude-md"),
      ...loader.loadRules(child(folder, RULES), { folder, isUser: false }),
      ...load(readsAgentsMd ? AGENTS_NAMES : [], "agents-md"),
      ...load([LOCAL_NAME], "claude-md"),
    ];
  };

  const top = new Loader(startup, log);
  const upper = [...userEntries(startup, top), ...joined(chain, (folder) => entriesOf(folder, top))];
  // A read also reaches ignored folders, which the search for files leaves out.
  const below = unique([...instructionFolders(tree), ...reads.flatMap((path) => ancestors(dirname(path)))])
    .filter((folder) => folder !== cwd && isWithin(folder, cwd))
    .sort();
  const loaders = new Map([[cwd, top]]);
  const nested = joined(below, (folder) => {
    const parent = ancestors(folder, cwd).find((each) => loaders.has(each)) ?? cwd;
    const loader = new Loader(startup, log, loaders.get(parent));
    loaders.set(folder, loader);
    return entriesOf(folder, loader);
  });
  return { chain, below, upper, nested, hidden, log };
}
