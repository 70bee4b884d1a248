import { child } from "../../files/paths.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import { isCompanion } from "../shared/editor-rules.ts";
import { filesUnder } from "../shared/file-lists.ts";
import type { Loaded } from "../shared/loaded.ts";
import type { Start } from "./declaration.ts";

/** A key with a closing slash stands for the Markdown files in that folder. */
export function misplacedFiles({ context: { tree } }: Start, places: Readonly<Record<string, string>>): Loaded {
  const passedOver = Object.entries(places).flatMap(([wrong, right]) => {
    // A plugin has a layout of its own.
    if (wrong.includes("/") && tree.isFile(child(tree.root, `${wrong.split("/")[0]}/plugin.json`))) return [];
    const place = child(tree.root, wrong.replace(/\/$/, ""));
    const paths = wrong.endsWith("/")
      ? filesUnder(tree, place).filter((path) => /\.mdc?$/.test(path) && !isCompanion(path, []))
      : [place].filter((path) => tree.read(path)?.text.trim());
    return paths.map(
      (path): PassedOver => ({
        path,
        reason: "wrong-place",
        because: `the place for it is ${right}`,
        remedy: { text: `Move what it holds to ${right}.` },
      }),
    );
  });
  return { passedOver };
}
