import { AGENTS } from "../../agents/index.ts";
import { cached, maxBy, unique } from "../../base/collections.ts";
import { list } from "../../base/words.ts";
import { whyNotWritable } from "../../edits/writable.ts";
import type { Session } from "../../engine/session.ts";
import { basename, child, dirname, isWithin } from "../../files/paths.ts";
import { isGitIgnored } from "../../files/search.ts";
import { redact } from "../../parse/secrets.ts";
import type { Prompt } from "../../prompt/prompt.ts";
import { distinctSources } from "../../prompt/totals.ts";
import { archiveOf, type Destinations, fullNameOf, homeOf, linkTo, nameOf } from "./destinations.ts";
import { type Piece, plainTitle } from "./pieces.ts";

/** Those that several agents share come first. */
const SKILL_FOLDERS = unique([
  ".agents/skills",
  ...AGENTS.flatMap(({ contentFolders = [] }) => contentFolders.filter((folder) => basename(folder) === "skills")),
  "skills",
]);
const MOST_TOPICS = 4;
const LONGEST_NAME = 60;

/** For each prompt, the skill folders in these places that it lists from. The agents' models are asked, with a trial skill in each. */
function listedFolders(session: Session, places: readonly string[]): Map<Prompt, Set<string>> {
  const { tree } = session;
  const folders = places
    .flatMap((place) => SKILL_FOLDERS.map((name) => child(place, name)))
    .filter(
      (folder) =>
        !whyNotWritable(tree, child(folder, "trial/SKILL.md")) && !isGitIgnored(tree, child(folder, "trial/SKILL.md")),
    );
  const trials = new Map(
    folders.map((folder, index) => [`${tree.realPath(folder) ?? folder}/trial-${index}/SKILL.md`, folder]),
  );
  const skillAt = (path: string): Buffer =>
    Buffer.from(`---\nname: ${basename(dirname(path))}\ndescription: A trial.\n---\nText.\n`);
  // A new folder may be an agent's mark, and must not bring that agent in.
  const agents = unique(session.analyze().prompts.map(({ agent }) => agent.id));
  const probe = session.with(new Map([...trials.keys()].map((path) => [path, { before: null, after: skillAt(path) }])));
  const { prompts } = probe.model(
    { folders: [], everywhere: true },
    { agents: session.setup.agents?.length ? session.setup.agents : agents },
  );
  const foldersOf = ({ sources }: Prompt): string[] =>
    sources.flatMap(
      ({ path = "", listing, trigger }) => (listing && !trigger && trials.get(probe.tree.realPath(path) ?? "")) || [],
    );
  return new Map(prompts.map((prompt) => [prompt, new Set(foldersOf(prompt))]));
}

/** As few folders as will do, the nearest first, so that each of these prompts lists from one. */
function cover(listers: readonly ReadonlySet<string>[], home: string): string[] {
  const chosen: string[] = [];
  for (let open = listers.filter(({ size }) => size > 0); open.length > 0; ) {
    const scoreOf = (folder: string): number =>
      open.filter((folders) => folders.has(folder)).length +
      Number(isWithin(folder, home)) / 2 -
      SKILL_FOLDERS.findIndex((name) => folder.endsWith(`/${name}`)) / 100;
    const best = maxBy(unique(open.flatMap((folders) => [...folders])), scoreOf) as string;
    chosen.push(best);
    open = open.filter((folders) => !folders.has(best));
  }
  return chosen;
}

function headerOf({ tree }: Session, { file, title, children }: Piece, name: string): string {
  const topics = children.map((each) => plainTitle(each.title).slice(0, 60));
  const about = `${plainTitle(title).slice(0, 120)}${topics.length ? ` (${list(topics, MOST_TOPICS)})` : ""}`;
  const description = redact(`${about}, from ${tree.show(file.path)}. Read it before you work on that.`);
  return `---\nname: ${JSON.stringify(name)}\ndescription: ${JSON.stringify(description)}\n---\n\n`;
}

/**
 * Each piece becomes a skill that all agents list. Where they share no folder, the text goes to one, and each other
 * folder gets a skill that links to it. A file whose readers have no skills keeps its usual destination.
 */
export function skillDestinations(session: Session, usual: Destinations): Destinations {
  const { tree } = session;
  const sources = distinctSources(session.analyze().prompts);
  const homes = sources.flatMap(({ kind, path = "" }) =>
    kind === "instructions" && isWithin(path, tree.root) ? homeOf(session, path) : [],
  );
  const listed = listedFolders(session, unique([tree.root, ...homes]));
  const taken = new Set(sources.flatMap(({ listing, name }) => (listing && name) || []));
  const covers = new Map<string, string[]>();
  const foldersFor = (path: string): string[] =>
    cached(covers, path, () => {
      if (archiveOf(session, path) || basename(path) === "SKILL.md" || isGitIgnored(tree, path)) return [];
      const home = homeOf(session, path);
      const reads = ({ sources: own }: Prompt): boolean =>
        own.some((source) => !source.trigger && tree.realPath(source.path ?? "") === path);
      const readers = [...listed].filter(([prompt]) => reads(prompt) || (!prompt.profile && prompt.cwd === home));
      return cover(
        readers.map(([, folders]) => folders),
        home,
      );
    });
  return {
    pathFor(piece, attempt = 1) {
      const folders = foldersFor(piece.file.path);
      if (!folders[0]) return usual.pathFor(piece, attempt);
      const home = homeOf(session, piece.file.path);
      const stem = `${home === tree.root ? "" : `${nameOf(basename(home))}-`}${fullNameOf(piece)}`
        .slice(0, LONGEST_NAME)
        .replace(/-$/, "");
      for (let number = 1, free = 0; ; number++) {
        const name = number > 1 ? `${stem}-${number}` : stem;
        const isFree = !taken.has(name) && !folders.some((folder) => tree.exists(child(folder, name)));
        if (isFree && ++free === attempt) return `${folders[0]}/${name}/SKILL.md`;
      }
    },
    dress(piece, to) {
      const [first, ...others] = foldersFor(piece.file.path);
      if (!first) return { header: "", companions: [] };
      const name = basename(dirname(to));
      const header = headerOf(session, piece, name);
      const companions = others.map((folder) => {
        const path = `${folder}/${name}/SKILL.md`;
        return { path, content: `${header}Read [${name}](${linkTo(path, to)}).\n` };
      });
      return { header, companions };
    },
  };
}
