import { unique } from "../base/collections.ts";
import { UsageError } from "../base/usage-error.ts";
import { CONFIG_FILE } from "../config/config.ts";
import { loadConfig } from "../config/load.ts";
import type { Session } from "../engine/session.ts";
import { suppressionsIn } from "../engine/suppressions.ts";
import type { FileTree } from "../files/file-tree.ts";
import { child, isWithin } from "../files/paths.ts";
import type { TextFile } from "../files/text-file.ts";
import type { Finding } from "../findings/finding.ts";
import { identityOf, without } from "../findings/identity.ts";
import { LENIENT_JSON, parseJson } from "../parse/json.ts";
import { BASELINE_FILE, readBaseline } from "./baseline.ts";
import { compareFindings } from "./known-findings.ts";

/** Our own files whose meaning differs between the trees. */
function changedSettings(before: FileTree, { tree: after, setup }: Session): string[] {
  const meaning = (tree: FileTree, path: string): string | undefined => {
    const file = tree.read(path);
    const node = file && parseJson(file, LENIENT_JSON).node;
    if (path.endsWith("/package.json")) return JSON.stringify(node?.get("agentBudget")?.value);
    return node ? JSON.stringify(node.value) : file?.text;
  };
  const usual = [CONFIG_FILE, "package.json", BASELINE_FILE].map((name) => child(after.root, name));
  const named = setup.configFile && isWithin(setup.configFile.path, after.root) ? [setup.configFile.path] : [];
  return unique([...usual, ...named]).filter((path) => meaning(before, path) !== meaning(after, path));
}

/** The files that have gained a comment which turns a rule off. */
function newlySuppressing(before: FileTree, { tree }: Session): string[] {
  const rulesIn = (file?: TextFile): string[] =>
    (file ? suppressionsIn(file) : []).map(({ rule, line }) => `${rule} ${line === undefined}`);
  const hasGained = (file: TextFile): boolean => {
    const now = rulesIn(file);
    const earlier = now.length ? rulesIn(before.read(file.path)) : [];
    return now.length > earlier.length || now.some((rule) => !earlier.includes(rule));
  };
  return tree.opened.filter(hasGained).map(({ path }) => path);
}

/** A file that is broken in the base checked nothing there. */
function unlessBroken<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

/** The errors that the earlier config, baseline and comments would show today, and the present ones do not. */
function hiddenErrors(before: FileTree, session: Session, commented: readonly string[]): number {
  const { configFile } = session.setup;
  const named = configFile && (before.read(configFile.path) ?? configFile);
  const config = unlessBroken(() => loadConfig(before, named)) ?? session.config;
  const { findings, hidden } = session.but({ config }).analyze();
  const shown = commented.map(session.tree.show);
  const uncommented = hidden.filter(({ by, finding }) => by === "comment" && shown.includes(finding.path));
  const errorsOf = (all: readonly Finding[], tree: FileTree): Finding[] =>
    compareFindings(all, unlessBroken(() => readBaseline(tree)) ?? [], session.rule).fresh.filter(
      ({ severity }) => severity === "error",
    );
  const then = errorsOf([...findings, ...uncommented.map(({ finding }) => finding)], before);
  return without(then, errorsOf(session.analyze().findings, session.tree), identityOf(session.traitsOf)).length;
}

/** Where a change could loosen its own check, and how many errors it does hide that way. */
export function changedChecks(before: FileTree, session: Session): { changedChecks: string[]; hiddenErrors: number } {
  const commented = newlySuppressing(before, session);
  const paths = [...changedSettings(before, session), ...commented];
  return {
    changedChecks: paths.map(session.tree.show),
    hiddenErrors: paths.length ? hiddenErrors(before, session, commented) : 0,
  };
}
