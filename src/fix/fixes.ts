import type { SetKey } from "../edits/edit.ts";
import { quoteFrontmatter } from "../edits/quote-frontmatter.ts";
import type { Project } from "../engine/project.ts";
import { resolveWritten } from "../files/paths.ts";
import type { DetailedFinding } from "../findings/finding.ts";
import { keyName } from "../parse/node.ts";
import { type Edits, editsFor } from "./what-if.ts";

/** A change that may end a finding. Whether it does is for a second lint to say. */
export interface Fix {
  finding: DetailedFinding;
  /** Whether it keeps the author's meaning, as opposed to changing what the agent does. */
  isSafe: boolean;
  /** In the past tense: "removed the byte order mark". */
  done: string;
  editsIn(project: Project): Edits | undefined;
}

const FRONTMATTER_RULES = ["invalid-frontmatter", "skill-spec", "unscoped-rule"];
const SYNTAX_RULES = [...FRONTMATTER_RULES, "invalid-config", "invalid-mcp-manifest"];

function textFix({ tree }: Project, finding: DetailedFinding): Fix | undefined {
  const path = resolveWritten(finding.path, tree.root, tree.home);
  // Cursor takes quotes for part of the value.
  const mayQuote = FRONTMATTER_RULES.includes(finding.rule) && !path.endsWith(".mdc");
  const withoutBom = (text: string): string => text.replace(/^\uFEFF/, "");
  const rewrite = (text: string): string =>
    mayQuote ? quoteFrontmatter(withoutBom(text), finding.line) : withoutBom(text);
  const text = tree.read(path)?.text ?? "";
  const done = [
    withoutBom(text) !== text && "removed the byte order mark",
    rewrite(text) !== withoutBom(text) && "quoted a frontmatter value",
  ].filter(Boolean);
  if (done.length === 0) return undefined;
  return {
    finding,
    isSafe: true,
    done: done.join(" and "),
    editsIn: (now) => new Map([[path, rewrite(now.tree.read(path)?.text ?? "")]]),
  };
}

function isMove([from, to, ...more]: readonly SetKey[]): boolean {
  if (!from || !to || more.length > 0) return false;
  return (
    from.value === undefined && to.value !== undefined && from.path === to.path && from.key.at(-1) === to.key.at(-1)
  );
}

function configFix({ tree }: Project, finding: DetailedFinding): Fix | undefined {
  const changes = (finding.remedy.edits ?? []).filter((edit) => "key" in edit);
  const isSafe = finding.rule === "ignored-setting" && isMove(changes);
  // Deleting a key that does nothing would only lose what the author wrote. Advice is for them to weigh.
  const onlyDeletes = finding.rule === "ignored-setting" && changes.every(({ value }) => value === undefined);
  if (changes.length === 0 || onlyDeletes || (finding.severity === "info" && !isSafe)) return undefined;
  const steps = changes.map(({ path, key, value }) => {
    const step =
      value === undefined
        ? `removed ${keyName(key)}`
        : `set ${keyName(key)}${typeof value === "object" ? "" : ` to ${JSON.stringify(value)}`}`;
    return tree.show(path) === finding.path ? step : `${step} in ${tree.show(path)}`;
  });
  const done = isSafe ? `moved ${keyName(changes[0]?.key ?? [])} to where it is read` : steps.join(" and ");
  return { finding, isSafe, done, editsIn: (now) => editsFor(now, changes) };
}

export function fixFor(project: Project, finding: DetailedFinding): Fix | undefined {
  return (SYNTAX_RULES.includes(finding.rule) ? textFix(project, finding) : undefined) ?? configFix(project, finding);
}
