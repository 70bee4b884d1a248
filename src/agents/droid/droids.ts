// Custom droids, which are Droid's subagents.

import { groupBy, maxBy, sum } from "../../base/collections.ts";
import { basename, child, isWithin } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { Budget } from "../../prompt/budget.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import type { Limit, Skill, Start } from "../declared/declaration.ts";
import { shared } from "../declared/start.ts";
import { filesUnder, readAll } from "../shared/file-lists.ts";
import { type Loaded, merged } from "../shared/loaded.ts";
import { builtinSource, listedSource } from "../shared/sources.ts";
import { factoryFolders, listingLimit } from "./config.ts";
import { DROID, DROID_FIELDS, SHARES, SIZES } from "./data.ts";
import { fieldsOf, frontmatterFault, textAt } from "./frontmatter.ts";

function readDroid(file: TextFile): Skill & Loaded {
  const fields = fieldsOf(file);
  const fault = frontmatterFault(file, DROID_FIELDS);
  const name = basename(file.path, ".md");
  if (!fault) {
    const [description, line] = [textAt(fields, "description") ?? "", fields.values.get("description")?.line];
    return { file, name: textAt(fields, "name") || name, description, line, unchecked: fields.unchecked };
  }
  const problem: Problem = {
    kind: "invalid-frontmatter",
    agent: DROID,
    at: { path: file.path, line: fault.line, column: 1 },
    message: (agents) => [
      `This droid's frontmatter is ignored by ${agents}, because ${fault.because}`,
      "It is listed under its file's name with no description, and may use every tool.",
    ],
    remedy: { text: fault.advice },
  };
  return { file, name, description: "", problems: [problem] };
}

/** Each description gets an equal share of the room that the names leave, whether the others use theirs or not. */
function listing({ context: { tree } }: Start, droids: readonly Skill[], { limit, raisedBy }: Limit): Loaded {
  const tagOf = ({ file }: Skill): string =>
    `(location: ${isWithin(file.path, child(tree.home, ".factory")) ? "personal" : "project"})`;
  const fixed = sum(droids, (droid) => `${droid.name}:${tagOf(droid)}`.length);
  const share = Math.floor(Math.max(0, limit - fixed) / droids.length);
  const keptOf = ({ description }: Skill): string =>
    description.length <= share ? description : description.slice(0, Math.max(0, share - 1));
  const longest = maxBy(droids, ({ description }) => description.length)?.description.length ?? 0;
  const claims = droids.map((each) => ({
    path: each.file.path,
    wanted: each.description.length,
    spent: keptOf(each).length,
  }));
  const wanted = fixed + longest * droids.length;
  const budget: Budget = { name: "the listing of droids", covers: "listing", unit: "character", limit, wanted, claims };
  budget.raisedBy = raisedBy;
  const sources = droids.map((droid) => {
    const { file, name, line, description } = droid;
    const kept = keptOf(droid);
    const cut = kept === description ? undefined : { budget, amount: description.length - kept.length };
    const text = `- ${name}: ${kept} ${tagOf(droid)}\n`;
    return listedSource(file, { kind: "subagent", name, line, text, descriptionChars: kept.length, cut });
  });
  return { sources: [builtinSource("custom droids", SIZES.droidsHead), ...sources], budgets: [budget] };
}

function misplaced({ context: { tree } }: Start, folder: string, read: readonly string[]): PassedOver[] {
  const remedy = { text: `Move it directly into ${tree.show(child(folder, "droids"))}.` };
  const because = "subagents are read only from .factory/droids, and not from its subfolders";
  const paths = ["droids", "agents"].flatMap((name) => filesUnder(tree, child(folder, name)));
  const unread = paths.filter((path) => path.endsWith(".md") && !read.includes(path));
  return readAll(tree, unread)
    .filter((file) => fieldsOf(file).values.has("description"))
    .map(({ path }) => ({ path, reason: "wrong-place", because, remedy, isMeantForThisAgent: true }));
}

function namesakes({ context: { tree } }: Start, [first, ...others]: readonly [Skill, ...Skill[]]): PassedOver[] {
  const by = first.file.path;
  return others.map(({ file: { path }, name }) => ({
    path,
    reason: "shadowed",
    by,
    because: `${tree.show(by)} has the same name`,
    // A nearer file of the same name is there to replace the other.
    ...(basename(path) === basename(by)
      ? { isNormal: true }
      : { remedy: { text: `Give it another name than "${name}".` } }),
  }));
}

export function loadDroids(start: Start): Loaded {
  const { tree } = start.context;
  const folders = factoryFolders(start).filter((folder) => tree.isFolder(folder));
  const cap = listingLimit(start, SHARES.droids);
  return shared(start, loadDroids, [cap.limit, ...folders], () => {
    const paths = folders
      .flatMap((folder) => tree.list(child(folder, "droids")).map(({ name }) => child(folder, `droids/${name}`)))
      .filter((path) => path.endsWith(".md"));
    const found = readAll(tree, paths).map(readDroid);
    const groups = [...groupBy(found, ({ name }) => name).values()];
    const listed = groups.map(([first]) => first);
    return merged([
      ...found,
      listed.length ? listing(start, listed, cap) : {},
      { passedOver: groups.flatMap((group) => namesakes(start, group)) },
      { passedOver: folders.flatMap((folder) => misplaced(start, folder, paths)) },
    ]);
  });
}
