import { type Group, groupBy, unique } from "../base/collections.ts";
import { capitalize, count, list, number, quote } from "../base/words.ts";
import type { ModelOptions } from "../engine/model.ts";
import type { Project } from "../engine/project.ts";
import type { FileTree } from "../files/file-tree.ts";
import { type DetailedFinding, LOSS_RULES } from "../findings/finding.ts";
import { keyName } from "../parse/node.ts";
import { redact } from "../parse/secrets.ts";
import type { Prompt } from "../prompt/prompt.ts";
import type { Remedy } from "../prompt/remedy.ts";
import { type Cut, cuttingBudgets } from "./cut.ts";
import { type Move, moveSections } from "./move-sections.ts";
import { type Raise, raiseLimits } from "./raise-limit.ts";

const LISTING_RULE = "skill-listing-overflow";
/** Each takes a run of the model. The rest keep the help that their rule gave. */
const MOST_CUTS = 20;

const foldersOf = (prompts: readonly Prompt[]): number => unique(prompts.map(({ cwd }) => cwd)).length;

function cutOf(tree: FileTree, group: Group<DetailedFinding>): Cut {
  const all = unique(group.flatMap((finding) => finding.prompts()));
  // Start folders that share a listing fare alike, so one speaks for them.
  const listingOf = ({ budgets }: Prompt): unknown => budgets.find(({ covers }) => covers === "listing");
  const prompts =
    group[0].rule === LISTING_RULE ? [...groupBy(all, listingOf).values()].map(([prompt]) => prompt) : all;
  const shown = new Set(group.map(({ path }) => path));
  const losing = unique(prompts.flatMap(({ sources }) => sources)).filter(({ path, loss }) =>
    group[0].rule === LISTING_RULE ? loss?.budget.covers === "listing" : loss && path && shown.has(tree.show(path)),
  );
  const claims = losing.flatMap(({ loss }) => loss?.budget.claims ?? []);
  const cause = claims.find(({ path }) => path && tree.show(path) === group[0].cause)?.path;
  return {
    paths: new Set(losing.flatMap(({ path }) => path ?? [])),
    prompts,
    cause: group.length > 1 ? cause : undefined,
  };
}

function outcome(cut: Cut, saved: readonly Prompt[]): string {
  const all = foldersOf(cut.prompts);
  const fully = all - foldersOf(cut.prompts.filter((prompt) => !saved.includes(prompt)));
  if (all === 2 && fully === all) return "saves both start folders";
  if (all > 1) return `saves ${fully === all ? "all" : `${number(fully)} of`} ${count(all, "start folder")}`;
  return fully ? "ends the cut" : `ends the cut for ${list(unique(saved.map(({ agent }) => agent.name)))}`;
}

function describeMove({ show }: FileTree, cut: Cut, { parts, freed, saved }: Move): string {
  const byFile = [...groupBy(parts, ({ file }) => file.path)].map(([path, own]) => {
    const named = own
      .toSorted((a, b) => a.first - b.first)
      .map(({ title, first, last }) => `${quote(redact(title))} (lines ${first}-${last})`);
    return `${list(named)} of ${show(path)}`;
  });
  const target =
    parts.length > 1
      ? "skills or files read on demand, leaving a line that points to each"
      : "a skill or a file read on demand, leaving a line that points to it";
  return `move ${byFile.join(", and ")} into ${target}. That frees ${count(...freed)} and ${outcome(cut, saved)}.`;
}

function describeRaise({ show }: FileTree, cut: Cut, { changes, caveats, saved, added: [least, most] }: Raise): string {
  const byFile = [...groupBy(changes, ({ path }) => path)].map(
    ([path, own]) => `${list(own.map(({ key, value }) => `${keyName(key)} to ${value}`))} in ${show(path)}`,
  );
  const tokens = least === most ? count(most, "token") : `${number(least)} to ${count(most, "token")}`;
  return [
    `set ${byFile.join(", and ")}. That ${outcome(cut, saved)}, and adds ${tokens} to each request.`,
    ...caveats,
  ].join(" ");
}

/** The change that saves the most start folders comes first; of equals, the one that costs no tokens. */
function remedyOf(tree: FileTree, cut: Cut, fallback: Remedy, move?: Move, raise?: Raise): Remedy | undefined {
  const ways = [
    move && { text: describeMove(tree, cut, move), saved: move.saved },
    raise && { text: describeRaise(tree, cut, raise), saved: raise.saved },
  ];
  const [first, second] = ways.filter((way) => way !== undefined).sort((a, b) => b.saved.length - a.saved.length);
  if (!first) return undefined;
  const budgets = cut.prompts.flatMap((prompt) => cuttingBudgets(cut, prompt));
  const settings = unique(budgets.flatMap(({ raisedBy }) => (raisedBy && !raisedBy.target ? raisedBy.name : [])));
  // Where one way could not be worked out, the rule's own words for it still hold.
  const unraised = settings.length
    ? ` Or raise ${list(settings)}.`
    : budgets.some(({ raisedBy }) => raisedBy)
      ? ""
      : " No setting raises this limit.";
  const unmoved = ` Or ${fallback.text.replace(/^\w/, (letter) => letter.toLowerCase()).replace(/, or set .*/, ".")}`;
  const rest = second ? ` Or ${second.text}` : move ? unraised : unmoved;
  return { text: capitalize(first.text) + rest, edits: raise?.changes };
}

/** Replaces the general help of each cut with ways out that were tried in memory. It costs nothing where there is no cut. */
export function withRemedies(
  project: Project,
  options: ModelOptions,
  findings: readonly DetailedFinding[],
): DetailedFinding[] {
  const losses = findings.filter(({ rule }) => LOSS_RULES.includes(rule) || rule === LISTING_RULE);
  const byCause = groupBy(losses, (finding) =>
    finding.block ? `${finding.cause}\0${finding.block.headline}` : finding,
  );
  const groups = [...byCause.values()].sort((a, b) => b.length - a.length).slice(0, MOST_CUTS);
  if (groups.length === 0) return [...findings];

  const cuts = new Map(groups.map((group) => [group, cutOf(project.tree, group)]));
  const raiseOf = raiseLimits(project, options, [...cuts.values()]);
  const remedies = new Map<DetailedFinding, Remedy>();
  for (const [group, cut] of cuts) {
    const move = group[0].rule === LISTING_RULE ? undefined : moveSections(project, options, cut);
    const remedy = remedyOf(project.tree, cut, group[0].remedy, move, raiseOf(cut));
    for (const finding of remedy ? group : []) remedies.set(finding, remedy as Remedy);
  }
  return findings.map((finding) => {
    const remedy = remedies.get(finding);
    return remedy ? { ...finding, remedy, help: remedy.text, isTried: true } : finding;
  });
}
