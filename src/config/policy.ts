import { cached } from "../base/collections.ts";
import type { FileTree } from "../files/file-tree.ts";
import { globMatcher } from "../files/glob.ts";
import type { ConfigPattern, Rule, RuleOptions, UserBudget } from "../findings/rule.ts";
import { keyName } from "../parse/node.ts";
import type { Config, Level, Override } from "./config.ts";

export interface RuleChoice {
  /** Undefined leaves each finding its own default. */
  level?: Level;
  options: RuleOptions;
}

/** A pattern that names a folder covers what is in it, and one that starts with `!` takes paths back out. */
function pathMatcher(tree: FileTree, patterns: readonly string[] = []): (path: string) => boolean {
  const matcherOf = (written: string[]): ((path: string) => boolean) => {
    const fromRoot = written.map((pattern) =>
      pattern
        .normalize()
        .replaceAll("\\", "/")
        .replace(/^!?(?:\.?\/)?|\/$/g, ""),
    );
    return globMatcher(fromRoot.flatMap((pattern) => [pattern, `${pattern}/**`]));
  };
  const includes = matcherOf(patterns.filter((pattern) => !pattern.startsWith("!")));
  const excludes = matcherOf(patterns.filter((pattern) => pattern.startsWith("!")));
  const answers = new Map<string, boolean>();
  // An accented letter has two encodings, and a file system may hand back either.
  const matches = (shown: string): boolean => includes(shown) && !excludes(shown);
  return (path) => cached(answers, path, () => matches(tree.show(path).normalize()));
}

function patternsIn(tree: FileTree, { node }: Config): ConfigPattern[] {
  const overrides = node?.get("overrides")?.items.map((override) => override.get("files")) ?? [];
  return [node?.get("ignore"), node?.get("startFolders"), ...overrides].flatMap((list) =>
    (list?.items ?? []).map(({ place, key, string = "" }) => ({
      at: place,
      key: keyName(key.slice(0, -1)),
      pattern: string,
      matches: pathMatcher(tree, [string.replace(/^!/, "")]),
    })),
  );
}

/** Answers what the config says about a path. */
export class Policy {
  readonly config: Config;
  readonly isIgnored: (path: string) => boolean;
  readonly isNamedStartFolder: (path: string) => boolean;
  readonly patterns: readonly ConfigPattern[];
  readonly #overrides: (Override & { matches: (path: string) => boolean })[];

  constructor(tree: FileTree, config: Config) {
    this.config = config;
    this.isIgnored = pathMatcher(tree, config.ignore);
    this.isNamedStartFolder = pathMatcher(tree, config.startFolders);
    this.patterns = patternsIn(tree, config);
    this.#overrides = (config.overrides ?? []).map((override) => ({
      ...override,
      matches: pathMatcher(tree, override.files),
    }));
  }

  #layers(path: string | undefined): Pick<Config, "rules" | "budget">[] {
    return [this.config, ...this.#overrides.filter(({ matches }) => path !== undefined && matches(path))];
  }

  readonly budget = (path?: string): UserBudget => Object.assign({}, ...this.#layers(path).map(({ budget }) => budget));

  choice(rule: Rule, path?: string): RuleChoice {
    const choice: RuleChoice = { options: rule.options };
    for (const { rules } of this.#layers(path)) {
      const setting = rules?.[rule.id];
      if (setting === undefined) continue;
      const [level, options] = typeof setting === "string" ? [setting] : setting;
      choice.level = level;
      choice.options = { ...choice.options, ...options };
    }
    return choice;
  }

  /** Whether an override changes this rule's options, which makes them depend on the path. */
  overridesOptions(rule: Rule): boolean {
    return this.#overrides.some(({ rules }) => Array.isArray(rules?.[rule.id]));
  }
}
