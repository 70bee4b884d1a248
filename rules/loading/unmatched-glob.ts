import { unique } from "../../src/base/collections.ts";
import { list, quote } from "../../src/base/words.ts";
import { ancestors, dirname, isWithin, resolve } from "../../src/files/paths.ts";
import { defineRule, type Observation, type RuleContext } from "../../src/findings/rule.ts";
import { wholeFile } from "../shared/passed-over.ts";
import { sourcesWhere } from "../shared/prompts.ts";

const MOST_NAMED = 3;
const KEEP_FILE = /^\.(?:git)?keep$/;
/** With this many rules that wait for files, their folder belongs to a project that is yet to be written. */
const WAITING_IN_TEMPLATE = 2;

/** Whether a pattern starts in a folder or names a file that git ignores, where we do not look and a build may write. */
function isForIgnoredFiles({ root, files }: RuleContext, pattern: string): boolean {
  const sample = pattern
    .replace(/^!?\/?/, "")
    .replace(/\{([^,}]*)[^}]*\}/g, "$1")
    .replace(/\*+/g, "x");
  return (
    /(?:^|\/)node_modules(?:\/|$)/.test(sample) ||
    [sample, `${sample}/x`].some((path) => files.isGitIgnored(resolve(root, path)))
  );
}

/** Whether a pattern leads into a folder that is kept for files to come: it has a `.gitkeep`, and at most notes besides. */
function waitsForFiles({ root, files }: RuleContext, pattern: string): boolean {
  const start = resolve(root, pattern.replace(/^\/|[^/]*[*?{[].*/g, ""));
  const nearest = ancestors(start, root).find((folder) => files.realPath(folder));
  const names = nearest ? files.namesIn(nearest).filter((name) => !name.endsWith(".md")) : [];
  return names.length > 0 && names.every((name) => KEEP_FILE.test(name));
}

function* scopedRules(context: RuleContext): Iterable<Observation> {
  const { files, problems, unchecked, root } = context;
  // A scope with a finding of its own, or one that we could not match, is not blamed again.
  const explained = new Set([...problems.map(({ at }) => at.path), ...unchecked.map(({ path }) => path)]);
  const scoped = sourcesWhere(context.prompts, ({ trigger }) => trigger?.scope);
  const matched = new Map<string, boolean>();
  // From the root an agent can read every file, so a rule that matches there, or anywhere, is in use.
  for (const [{ trigger, path }, [{ agent }]] of scoped) {
    const key = `${agent.id} ${path}`;
    if (!matched.get(key) && trigger?.matches) matched.set(key, files.some(trigger.matches));
  }
  const waiting = [...scoped.keys()].filter(({ trigger }) =>
    trigger?.scope?.patterns.some((pattern) => waitsForFiles(context, pattern)),
  );
  const waitingPaths = unique(waiting.flatMap(({ path }) => path ?? []));
  const isInTemplate = (path: string): boolean =>
    waitingPaths.filter((other) => dirname(other) === dirname(path)).length >= WAITING_IN_TEMPLATE;
  for (const [{ trigger, path = "" }, prompts] of scoped) {
    const { at, patterns = [] } = trigger?.scope ?? {};
    if (!at || matched.get(`${prompts[0].agent.id} ${path}`) || explained.has(path) || !isWithin(path, root)) continue;
    if (patterns.some((pattern) => isForIgnoredFiles(context, pattern))) continue;
    if (waitingPaths.includes(path) || isInTemplate(path)) continue;
    const written = list(
      patterns.map((pattern) => quote(pattern, 80)),
      MOST_NAMED,
      "or",
    );
    yield {
      at,
      in: prompts,
      loss: wholeFile(context, path),
      cause: {
        path: dirname(path),
        key: "unmatched",
        headline: (agents) => `In ${agents} these rules apply to no existing file`,
      },
      message: (agents) => [`No file matches ${written}, so this rule never reaches ${agents}`],
      remedies: [{ text: `Correct the ${patterns.length > 1 ? "patterns" : "pattern"}, or remove the rule.` }],
    };
  }
}

function* ownConfig(context: RuleContext): Iterable<Observation> {
  for (const { at, key, pattern, matches } of context.configPatterns) {
    // With --user, a pattern may be about home files.
    if (/^!?~/.test(pattern) || isForIgnoredFiles(context, pattern) || context.files.some(matches)) continue;
    yield {
      at,
      in: [],
      subject: pattern,
      loss: false,
      message: () => [`No file matches ${quote(pattern, 80)}, so this entry of ${key} does nothing`],
      remedies: [{ text: "Correct the pattern, or remove it. Patterns start at the repository's root." }],
    };
  }
}

export default defineRule({
  id: "unmatched-glob",
  group: "loading",
  severity: "warning",
  summary: "A scoped rule's patterns, or a pattern in your agent-budget config, match no file",
  options: {},
  traits: { losesText: true },
  check: (context) => [...scopedRules(context), ...ownConfig(context)],
});
