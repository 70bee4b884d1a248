import { cached, joined } from "../../../base/collections.ts";
import { count, quote } from "../../../base/words.ts";
import type { Place, TextFile } from "../../../files/text-file.ts";
import type { Message, Problem } from "../../../prompt/problem.ts";
import { countTokens } from "../../../tokens/count.ts";
import { sentBody } from "./body.ts";
import type { Discovery } from "./discovery.ts";
import { leadingBlock, parseClaudeFrontmatter } from "./frontmatter.ts";
import { type Entry, extensionOf, isOversized } from "./loader.ts";
import { openComments } from "./open-comments.ts";
import { isDead, scopeOf, splitPatterns } from "./patterns.ts";
import { patternsOf } from "./sources.ts";
import type { Startup } from "./startup.ts";

type FileProblem = Omit<Problem, "agent">;

/** The keys with which other agents scope a rule, and near misses of `paths`. */
const OTHER_SCOPE_KEYS = ["globs", "glob", "applyTo", "path", "Paths"];
const SCOPE_LINE = /^(?:paths|globs)[ \t]*:/m;
const LATE_FRONTMATTER = /^---[ \t]*\r?\n(?:[\w -].*\r?\n){0,20}?paths[ \t]*:/;

const tokensOf = (file: TextFile): number => countTokens(sentBody(file).text);
const sizeOf = (file: TextFile): string => count(tokensOf(file), "token");

/** Why a rule that names some paths is not scoped to them. */
function lostScope(file: TextFile): { at: Place; why: string; remedy: string } | undefined {
  const source = leadingBlock(file)?.source;
  if (source === undefined) {
    const { text, kept } = sentBody(file);
    if (!LATE_FRONTMATTER.test(text)) return undefined;
    const at = file.placeAt(kept[0]?.[0] ?? 0);
    return { at, why: "Frontmatter counts only when it starts on line 1.", remedy: "Move the frontmatter to the top." };
  }
  const { fields, fault } = parseClaudeFrontmatter(file);
  if (fault && SCOPE_LINE.test(source)) {
    const remedy = /^[ \t]*- +\*/m.test(source)
      ? "Put quotes around each pattern that starts with *."
      : "Correct the YAML.";
    return { at: fault.at, why: `Its frontmatter is not valid YAML: ${fault.message}.`, remedy };
  }
  if (fields?.get("paths") || fields?.get("alwaysApply")?.boolean) return undefined;
  const other = OTHER_SCOPE_KEYS.map((key) => fields?.get(key)).find(Boolean);
  const patterns = splitPatterns(other?.strings ?? [other?.string ?? ""]);
  if (!other || patterns.length === 0 || patterns.some((pattern) => /^[*/]+$/.test(pattern))) return undefined;
  const why = `Only paths scopes a rule; ${other.key[0]} means nothing here.`;
  return { at: other.place, why, remedy: "List the patterns under paths." };
}

function unscopedRule(file: TextFile): FileProblem[] {
  const lost = lostScope(file);
  if (!lost) return [];
  const message: Message = (agents) => [
    `This rule's ${sizeOf(file)} reach ${agents} whichever files are read`,
    lost.why,
  ];
  const size = { value: tokensOf(file), unit: "token" } as const;
  return [{ kind: "unscoped-rule", at: lost.at, size, message, remedy: { text: lost.remedy } }];
}

function deadPatterns(file: TextFile): FileProblem[] {
  const dead = splitPatterns(scopeOf(file) ?? []).find(isDead);
  const at = parseClaudeFrontmatter(file).fields?.get("paths")?.place;
  if (!dead || !at) return [];
  const message: Message = (agents) => [`The pattern ${quote(dead)} never brings this rule to ${agents}`];
  const remedy = { text: `Start each pattern without "./", as in ${quote(dead.slice(1))}.` };
  return [{ kind: "ignored-setting", at, subject: "paths", message, remedy }];
}

/** Text under a ruler on the first line is taken for frontmatter. */
function lostProse(file: TextFile): FileProblem[] {
  const block = leadingBlock(file);
  const first = block?.source.split("\n").find((line) => /^\s*[^\s#]/.test(line));
  if (!block || !first || /^\s*["']?[\w.$-]+["']?[ \t]*:/.test(first)) return [];
  const last = file.placeAt(block.bodyStart - "---".length - 1).line;
  const lines = last > 2 ? `Lines 2-${last} never reach` : "Line 2 never reaches";
  const message: Message = (agents) => [
    `${lines} ${agents}`,
    `All between a first line of --- and the next --- is dropped as frontmatter.`,
  ];
  const at = { path: file.path, line: 2, column: 1 };
  return [{ kind: "altered-text", at, message, remedy: { text: "Remove the --- on line 1." } }];
}

function problemsIn(entry: Entry): FileProblem[] {
  const { file, role, importedBy } = entry;
  if (extensionOf(file.path) !== "md" || isOversized(file)) return [];
  const lost = [...lostProse(file), ...openComments(file)];
  if (role !== "rule" || importedBy.length > 0 || sentBody(file).text === "") return lost;
  return [...lost, ...(patternsOf(entry) ? deadPatterns(file) : unscopedRule(file))];
}

/** What a scoped rule imports is not scoped with it. */
function escapedImports({ tree, share, agent }: Startup, { upper, nested, log }: Discovery): Problem[] {
  return [...upper, ...nested].flatMap((entry) => {
    const [at, ...deeper] = entry.importedBy;
    if (entry.role !== "rule" || !at || deeper.length > 0 || patternsOf(entry)) return [];
    const uses = log.mentions.filter(({ mention, target }) => mention.isImport && target === entry.file.path);
    if (!uses.every(({ from }) => patternsOf(from)) || entry.file.path.includes("/.claude/rules/")) return [];
    const name = tree.show(entry.file.path);
    return share<Problem>(["escaped import", at.path, name], () => ({
      kind: "unscoped-rule",
      agent,
      at,
      subject: name,
      size: { value: tokensOf(entry.file), unit: "token" },
      message: (agents) => [
        `The ${sizeOf(entry.file)} of ${name} reach ${agents} whichever files are read`,
        `A rule's paths do not apply to what it imports.`,
      ],
      remedy: { text: `Move that text into the rule, or give ${name} the same paths in its own frontmatter.` },
    }));
  });
}

function relativeExcludes({ agent, settings, share }: Startup): Problem[] {
  return (settings?.get("claudeMdExcludes")?.items ?? []).flatMap(({ string: pattern, place }) => {
    if (!pattern || /^(?:[/\\{(!]|\*\*|[A-Za-z]:)/.test(pattern)) return [];
    return share<Problem>(["relative exclude", place.path, pattern], () => ({
      kind: "ignored-setting",
      agent,
      at: place,
      subject: `claudeMdExcludes ${pattern}`,
      message: (agents) => [
        `${quote(pattern)} excludes nothing in ${agents}`,
        `claudeMdExcludes is matched against absolute paths.`,
      ],
      remedy: {
        text: `Write the absolute path, or ${quote(`**/${pattern.replace(/^(?:~|\.\.?)\//, "")}`, 200)} to match in any folder.`,
      },
    }));
  });
}

/** The mistakes in instruction files, rules and excludes, apart from broken imports. */
export function fileProblems(startup: Startup, discovery: Discovery): Problem[] {
  const { agent, share, isOwn } = startup;
  const ofFile = (entry: Entry): Problem[] =>
    share(["file problems", entry.file.path, entry.role, entry.importedBy.length > 0], () =>
      isOwn(entry.file.path) ? problemsIn(entry).map((problem) => ({ ...problem, agent })) : [],
    );
  const known = share(["problems of entries"], () => new WeakMap<Entry, Problem[]>());
  return [
    ...joined([...discovery.upper, ...discovery.nested, ...discovery.log.blank], (entry) =>
      cached(known, entry, () => ofFile(entry)),
    ),
    ...escapedImports(startup, discovery),
    ...relativeExcludes(startup),
  ];
}
