import type { FileTree } from "../files/file-tree.ts";
import type { Observation, Rule } from "../findings/rule.ts";
import { linkedAsText } from "./links-as-text.ts";

/** These name the cause, or hold whatever a file says. */
const STILL_TRUE = ["altered-text", "invalid-config", "invalid-mcp-manifest", "over-budget", "unread-file"];

/** Whether a report judges bytes that are not the author's text: UTF-16 read as UTF-8, or a link's target. */
export function restsOnGarbage(tree: FileTree, rule: Rule, { at, cause, isInherited }: Observation): boolean {
  if (isInherited || rule.group === "settings" || STILL_TRUE.includes(rule.id)) return false;
  const [file, causeFile] = [at.path, cause].map((path) => (path === undefined ? undefined : tree.read(path)));
  return Boolean(
    file?.isUtf16 || causeFile?.isUtf16 || (file && rule.id === "invalid-frontmatter" && linkedAsText(tree, file)),
  );
}
