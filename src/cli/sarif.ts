import { readFileSync } from "node:fs";
import manifest from "../../package.json" with { type: "json" };
import { RULES } from "../../rules/index.ts";
import { builtPath } from "../base/built.ts";
import { diskStore } from "../files/disk-store.ts";
import { FileTree } from "../files/file-tree.ts";
import { resolve } from "../files/paths.ts";
import type { Linted } from "../findings/result.ts";
import { formatSarif } from "../reporters/sarif.ts";

/** Hands the SARIF reporter what a result does not hold: the rules' pages, and where links on the disk lead. */
export function sarifLog(result: Linted): string {
  const tree = new FileTree(diskStore, { root: result.root });
  return formatSarif(result, {
    version: manifest.version,
    rules: RULES.map((rule) => ({ ...rule, page: readFileSync(builtPath(`rules/${rule.id}.md`), "utf8") })),
    targetOf(path) {
      const target = tree.realPath(resolve(tree.root, path));
      return target ? tree.show(target) : path;
    },
  });
}
