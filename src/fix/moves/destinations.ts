import { slug } from "github-slugger";
import { AGENTS } from "../../agents/index.ts";
import { cached } from "../../base/collections.ts";
import { whyNotWritable } from "../../edits/writable.ts";
import type { Session } from "../../engine/session.ts";
import { basename, child, dirname, isWithin, relative } from "../../files/paths.ts";
import { isGitIgnored } from "../../files/search.ts";
import { redact } from "../../parse/secrets.ts";
import { type Piece, plainTitle } from "./pieces.ts";

/** The second serves where git ignores the first, a file has its name, or an agent loads all that is in it. */
const FOLDERS = ["docs/agents", "agent-docs"];
/** Names that agents or Windows treat specially, in any letter case. */
const RESERVED = /^(?:agents?|claude|claw|gemini|skill|context|memory|con|prn|aux|nul|com\d|lpt\d)$/;
/** What follows the main words of a heading. Each byte of a name is sent with every request. */
const ASIDE = /(?<=\S.{3,})\s+(?:\(.*|[—–] .*)/;
const LONGEST_NAME = 36;
const OWN_FOLDERS = AGENTS.flatMap(({ ownFolders = [], contentFolders = [] }) => [...ownFolders, ...contentFolders]);
const OWN_FOLDER = new RegExp(
  `/(?:${OWN_FOLDERS.filter((name) => name.startsWith("."))
    .map((name) => `\\${name.split("/")[0]}`)
    .join("|")})(?:/.*)?$`,
);

/** A heading as part of a file's name. */
export function nameOf(title: string): string {
  const words = slug(redact(plainTitle(title).replace(ASIDE, "")).replace(/[/\\._]/g, " "))
    .split("-")
    .filter(Boolean);
  // A section's number would outlive its place in the file.
  const name = (
    /^\d+$/.test(words.join("")) ? words : words.slice(words.findIndex((word) => !/^\d{1,2}$/.test(word)))
  ).join("-");
  const short =
    name.length > LONGEST_NAME
      ? [...name]
          .slice(0, LONGEST_NAME)
          .join("")
          .replace(/(?:-(?:a|an|and|for|in|of|or|the|to|with))*-[^-]*$/, "")
      : name;
  return RESERVED.test(short) ? `${short}-notes` : short || "section";
}

/** A subsection with a heading such as "Usage" says little without its section's. */
export function fullNameOf({ title, under }: Piece): string {
  const own = nameOf(title);
  return under && !own.includes("-") ? `${nameOf(under).split("-").slice(0, 2).join("-")}-${own}` : own;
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
  const words = title
    .replace(/!?\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])/g, "$1")
    .replace(/(`[^`]*`|\\.)|[[\]]/g, (sign, kept) => kept ?? `\\${sign}`);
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
  return top + dirname(path).slice(top.length).replace(OWN_FOLDER, "");
}

/** Says where the pieces of each file go. */
export interface Destinations {
  /** Undefined where a file's pieces can go nowhere. */
  pathFor(piece: Piece, attempt?: number): string | undefined;
  /** What the new file needs above the moved text, and any further files that go with it. */
  dress?(piece: Piece, to: string): { header: string; companions: { path: string; content: string }[] };
}

/** Files beside the one that they come from, and above any folder in which an agent would load them. */
export function docsDestinations(session: Session, loadedFolders: ReadonlySet<string>): Destinations {
  const { tree } = session;
  const folders = new Map<string, string | undefined>();
  const folderFor = (path: string): string | undefined => {
    const beside = homeOf(session, path);
    const archive = archiveOf(session, path);
    const own = basename(path) === "SKILL.md" ? child(dirname(path), "references") : archive;
    // Private text must not end up in a file that git would take, nor shared text in one that it would not.
    return [...(own ? [own] : []), ...FOLDERS.map((name) => child(beside, name))].find((folder) => {
      const probe = child(folder, "section.md");
      return (
        !loadedFolders.has(folder) &&
        isGitIgnored(tree, probe) === isGitIgnored(tree, path) &&
        !whyNotWritable(tree, probe)
      );
    });
  };
  return {
    pathFor(piece, attempt = 1) {
      const { file } = piece;
      const folder = cached(folders, file.path, () => folderFor(file.path));
      // An agent may read a file whose name starts with today's date by itself.
      const name = fullNameOf(piece).replace(/^(?=\d{4}-)/, "notes-");
      return folder && child(folder, `${name}${attempt > 1 ? `-${attempt}` : ""}.md`);
    },
  };
}
