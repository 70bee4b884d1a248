import { compareText } from "../../base/collections.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { isIgnored } from "../../files/ignore-files.ts";
import { ancestors, child } from "../../files/paths.ts";
import { countTokens } from "../../tokens/count.ts";
import { nearestMarked } from "../shared/folders.ts";
import { FOLDER_TREE, SIZES } from "./data.ts";

interface Node {
  label: string;
  children: Node[];
}

export const IGNORE_FILE = ".geminiignore";
const MORE = "...";

/** Tests the entries of one folder. .gitignore counts only in a repository, and .geminiignore beats it. */
function ignoreTest(
  tree: FileTree,
  top: string,
  gitRoot: string | undefined,
  folder: string,
): (name: string) => boolean {
  const places = [
    [top, IGNORE_FILE],
    ...(gitRoot ? ancestors(folder, gitRoot) : []).map((each) => [each, ".gitignore"]),
  ];
  const rules = places.flatMap(([base = "", name = ""]) => {
    const file = tree.read(child(base, name));
    return file ? { file, prefix: child(base, "") } : [];
  });
  return (name) => isIgnored(child(folder, name), rules);
}

/** Breadth first, files before folders. An ignored file is left out; an ignored folder is named but not entered. */
function scan(tree: FileTree, top: string): Node[] {
  const gitRoot = nearestMarked(tree, top);
  const root: Node[] = [];
  const queue = [{ folder: top, nodes: root }];
  let room = FOLDER_TREE.entries;
  for (const { folder, nodes } of queue) {
    if (room === 0) break;
    const isLeftOut = ignoreTest(tree, top, gitRoot, folder);
    const entries = tree.list(folder).toSorted((a, b) => compareText(a.name.toLowerCase(), b.name.toLowerCase()));
    for (const wanted of ["file", "folder"]) {
      for (const { name } of entries.filter(({ kind }) => kind === wanted)) {
        if (room === 0) {
          nodes.push({ label: MORE, children: [] });
          break;
        }
        if (wanted === "file" && isLeftOut(name)) continue;
        const node: Node = { label: wanted === "file" ? name : `${name}/`, children: [] };
        nodes.push(node);
        room--;
        if (wanted === "file") continue;
        if (FOLDER_TREE.neverEntered.includes(name) || isLeftOut(node.label)) node.label += MORE;
        else queue.push({ folder: child(folder, name), nodes: node.children });
      }
    }
  }
  return root;
}

function draw(nodes: readonly Node[], indent: string): string[] {
  return nodes.flatMap(({ label, children }, index) => {
    const [branch, below] = index === nodes.length - 1 ? ["└", " "] : ["├", "│"];
    return [`${indent}${branch}───${label}\n`, ...draw(children, `${indent}${below}   `)];
  });
}

/** The tokens of one workspace folder's tree, with its heading. */
export function folderTreeTokens(tree: FileTree, folder: string): number {
  const drawing = draw(scan(tree, folder), "").join("");
  const note = drawing.includes(`${MORE}\n`) ? SIZES.treeCutNote : 0;
  return SIZES.treeFrame + note + 2 * countTokens(folder) + countTokens(drawing);
}
