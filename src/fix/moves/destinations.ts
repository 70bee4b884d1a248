import { slug } from "github-slugger";
import { AGENTS } from "../../agents/index.ts";
import { cached } from "../../base/collections.ts";
import { whyNotWritable } from "../../edits/writable.ts";
import type { Session } from "../../engine/session.ts";
import { basename, child, dirname, isWithin, relative } from "../../files/paths.ts";
import { isGitIgnored } from "../../files/search.ts";
import { redact } from "../../parse/secrets.ts";
import { DATE, type Piece, plainTitle, withoutLinks } from "./pieces.ts";

/** The second serves where git ignores the first, a file has its name, or an agent loads all that is in it. */
const FOLDERS = ["docs/agents", "agent-docs"];
/** Names that agents or Windows treat specially, in any letter case. */
const RESERVED = /^(?:agents?|claude|claw|gemini|skill|context|memory|con|prn|aux|nul|com\d|lpt\d)$/;
/** What follows the main words of a heading. Each byte of a name is sent with every request. */
const ASIDE = /(?<=\S.{3,})\s+(?:\(.*|[—–] .*)/;
/** Long enough for "entries-from-2026-03-25-to-2026-05-16". */
const LONGEST_NAME = 37;
/** Such as `.claude`. */
const AGENT_FOLDERS = new Set(
  AGENTS.flatMap(({ ownFolders = [], contentFolders = [] }) => [...ownFolders, ...contentFolders])
    .map((folder) => folder.split("/")[0])
    .filter((name) => name?.startsWith(".")),
);
/** A section's number would outlive its place in the file. */
const NUMBERING = /^(?:\d{1,2}-)+(?=.*[^\d-])/;
/** The last word of a shortened name, which may be broken, and the small words that led up to it. */
const LOOSE_END = /(?:-(?:a|an|and|for|in|of|or|the|to|with))*-[^-]*$/;

/** A heading as part of a file's name. */
export function nameOf(title: string): string {
  const words = redact(plainTitle(title).replace(ASIDE, "")).replace(/[/\\._]/g, " ");
  const name = slug(words).split("-").filter(Boolean).join("-").replace(NUMBERING, "");
  const short = name.length > LONGEST_NAME ? [...name].slice(0, LONGEST_NAME).join("").replace(LOOSE_END, "") : name;
  return RESERVED.test(short) ? `${short}-notes` : short || "section";
}

/** A heading such as "Usage" or "Earlier entries" says little without its section's. */
export function fullNameOf({ title, under, isRun }: Piece): string {
  const own = nameOf(title);
  const isVague = isRun ? !DATE.test(title) : !own.includes("-");
  return under && isVague ? `${nameOf(under).split("-").slice(0, 2).join("-")}-${own}` : own;
}

/** The path from one file to another, as it is written in a link. */
export function linkTo(from: string, to: string): string {
  return relative(dirname(from), to).replace(
    /[ ()<>#?%]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}

/** The one line that stays behind. As a heading with the same words, it keeps the file's outline and anchors. */
export function pointerOf({ file, level, title }: Piece, to: string): string {
  // A bracket or a last backslash would end the link early. Code spans and escapes are stepped over.
  const words = withoutLinks(title).replace(/(`[^`]*`|\\.)|[[\]\\]/g, (sign, kept) => kept ?? `\\${sign}`);
  return `${level ? "#".repeat(level) : "-"} [${words || "More"}](${linkTo(file.path, to)})`;
}

/** The folder in which an agent searches for what this file sheds, if it is such a log. */
export function archiveOf(session: Session, path: string): string | undefined {
  const { prompts } = session.analyze();
  const agent = AGENTS.find(
    ({ id, archive }) =>
      archive?.file.toLowerCase() === basename(path).toLowerCase() && prompts.some((prompt) => prompt.agent.id === id),
  );
  return agent?.archive && child(dirname(path), agent.archive.folder);
}

/** The folder that a file speaks for: its own, or the one above the agent's folder that holds it. */
export function homeOf(session: Session, path: string): string {
  const top = session.analyze().workspaces.findLast((workspace) => isWithin(path, workspace)) ?? session.tree.root;
  const names = dirname(path).slice(top.length).split("/");
  const own = names.findIndex((name) => AGENT_FOLDERS.has(name));
  return top + (own === -1 ? names : names.slice(0, own)).join("/");
}

/** Says where the pieces of each file go. */
export interface Destinations {
  /** Undefined where a file's pieces can go nowhere. */
  pathFor(piece: Piece, attempt?: number): string | undefined;
  /** What the new file needs above the moved text, and any further files that go with it. */
  dress?(piece: Piece, to: string): { header: string; companions: { path: string; content: string }[] };
}

/** The folder for what a file sheds: beside it, and above any folder of an agent's. */
export function folderFor(session: Session, path: string, avoided?: ReadonlySet<string>): string | undefined {
  const { tree } = session;
  const own = basename(path) === "SKILL.md" ? child(dirname(path), "references") : archiveOf(session, path);
  const usual = FOLDERS.map((name) => child(homeOf(session, path), name));
  return (own ? [own, ...usual] : usual).find((folder) => {
    const probe = child(folder, "section.md");
    // Private text must not end up in a file that git would take, nor shared text in one that it would not.
    const isAsPrivate = isGitIgnored(tree, probe) === isGitIgnored(tree, path);
    return isAsPrivate && !avoided?.has(folder) && !whyNotWritable(tree, probe);
  });
}

/** Plain files, outside the folders in which an agent would load them. */
export function docsDestinations(session: Session, loadedFolders: ReadonlySet<string>): Destinations {
  const folders = new Map<string, string | undefined>();
  return {
    pathFor(piece, attempt = 1) {
      const { path } = piece.file;
      const folder = cached(folders, path, () => folderFor(session, path, loadedFolders));
      // An agent may read a file whose name starts with today's date by itself.
      const name = fullNameOf(piece).replace(/^(?=\d{4}-)/, "notes-");
      return folder && child(folder, `${name}${attempt > 1 ? `-${attempt}` : ""}.md`);
    },
  };
}
