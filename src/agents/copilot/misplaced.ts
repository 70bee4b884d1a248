import { oncePer } from "../../base/collections.ts";
import type { FileTree } from "../../files/file-tree.ts";
import { basename, child } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import { isCompanion } from "../shared/editor-rules.ts";
import { filesUnder, readAll } from "../shared/file-lists.ts";
import { looseFields } from "../shared/loose-fields.ts";
import { INSTRUCTIONS_ENDING, INSTRUCTIONS_FOLDER, MAIN_FILE } from "./data.ts";

/** Where people put the main file by mistake. */
export const MISPLACED_MAIN_FILES = [
  "copilot-instructions.md",
  ".copilot-instructions.md",
  ".copilot/copilot-instructions.md",
  ".vscode/copilot-instructions.md",
  ".github/copilot_instructions.md",
  ".github/copilot-instruction.md",
  ".github/copilot.instructions.md",
];

function misnamed(file: TextFile, pointers: readonly TextFile[]): PassedOver {
  const { path } = file;
  const hasScope = looseFields(file).has("applyTo");
  const name = basename(path).replace(/(?:[-_.]instructions?)?\.mdc?$/, INSTRUCTIONS_ENDING);
  const text = `Rename it to ${name}${hasScope ? "" : ", and give it applyTo"}.`;
  return {
    path,
    reason: "wrong-place",
    because: `its name does not end in ${INSTRUCTIONS_ENDING}`,
    ...(hasScope || !isCompanion(path, pointers) ? { remedy: { text } } : { isNormal: true }),
    isMeantForThisAgent: hasScope,
  };
}

const moved = (path: string, to: string): PassedOver => ({
  path,
  reason: "wrong-place",
  because: `it is read only from ${to}`,
  remedy: { text: `Move it to ${to}.` },
});

/** The instruction files that neither profile reads where they lie. */
export const misplacedFiles = oncePer((tree: FileTree): PassedOver[] => {
  const atRoot = (name: string): string => child(tree.root, name);
  const pages = filesUnder(tree, atRoot(INSTRUCTIONS_FOLDER)).filter((path) => /\.mdc?$/.test(path));
  const others = pages.filter((path) => !path.endsWith(INSTRUCTIONS_ENDING));
  const pointers = others.length
    ? readAll(tree, [...pages.filter((path) => !others.includes(path)), atRoot(MAIN_FILE), atRoot("AGENTS.md")])
    : [];
  const mains = tree.exists(atRoot(MAIN_FILE))
    ? []
    : MISPLACED_MAIN_FILES.map(atRoot).filter((path) => tree.isFile(path));
  const beside = tree
    .list(atRoot(".github"))
    .map(({ name }) => atRoot(`.github/${name}`))
    .filter((path) => path.endsWith(INSTRUCTIONS_ENDING) && !mains.includes(path));
  return [
    ...readAll(tree, others).map((file) => misnamed(file, pointers)),
    ...mains.map((path) => moved(path, MAIN_FILE)),
    ...readAll(tree, beside)
      .filter((file) => looseFields(file).has("applyTo"))
      .map(({ path }) => moved(path, INSTRUCTIONS_FOLDER)),
  ];
});
