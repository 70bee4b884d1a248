import { basename } from "../../files/paths.ts";
import { frontmatterOf } from "../../parse/frontmatter.ts";
import type { Source } from "../../prompt/prompt.ts";
import { countTokens } from "../../tokens/count.ts";
import { builtinSource, fileSource } from "../shared/sources.ts";
import { BUILTIN_STYLES, SIZES } from "./data.ts";
import { markdownFiles, projectThenUser } from "./folders.ts";
import { parseClaudeFrontmatter } from "./instructions/index.ts";
import { oncePerPaths } from "./setup.ts";
import { scalarText } from "./skill-text.ts";

export interface OutputStyle {
  sources: Source[];
  /** The system prompt loses its guide to coding. */
  dropsCodingGuide?: boolean;
  notCounted: string[];
}

/** Takes the project's `.claude` folders, nearest first. Only the style that is chosen is sent. */
export const loadOutputStyle = oncePerPaths((setup, folders): OutputStyle => {
  const { tree } = setup.context;
  const chosen = setup.config.get("outputStyle")?.string;
  if (!chosen) return { sources: [], notCounted: [] };
  const file = projectThenUser(setup, folders, "output-styles")
    .flatMap((root) => markdownFiles(tree, root))
    .flatMap((path) => tree.read(path) ?? [])
    .find(
      (each) => (scalarText(parseClaudeFrontmatter(each).fields?.get("name")) || basename(each.path, ".md")) === chosen,
    );
  if (!file) {
    const tokens = BUILTIN_STYLES.get(chosen);
    return {
      sources: tokens ? [builtinSource("output style", tokens)] : [],
      notCounted: tokens === undefined ? ["an output style that was not found"] : [],
    };
  }
  const source = fileSource(file, {
    kind: "other",
    name: "output style",
    kept: [[frontmatterOf(file)?.bodyStart ?? 0, file.text.length]],
    wrapperTokens: SIZES.styleWrapper + 2 * countTokens(chosen),
  });
  const keeps = scalarText(parseClaudeFrontmatter(file).fields?.get("keep-coding-instructions")) === "true";
  return { sources: [source], dropsCodingGuide: !keeps, notCounted: [] };
});
