import { basename } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { frontmatterOf } from "../../parse/frontmatter.ts";
import { countTokens } from "../../tokens/count.ts";
import type { Loaded } from "../shared/loaded.ts";
import { builtinSource, fileSource } from "../shared/sources.ts";
import { BUILTIN_STYLES, SIZES } from "./data.ts";
import { markdownFiles, projectThenUser } from "./folders.ts";
import { parseClaudeFrontmatter, uncheckedFrontmatter } from "./instructions/index.ts";
import { stylesOf } from "./plugins/styles.ts";
import { oncePerPaths } from "./setup.ts";
import { scalarText } from "./skill-text.ts";

const fieldOf = (file: TextFile, key: string): string => scalarText(parseClaudeFrontmatter(file).fields?.get(key));

/** A style of the user's takes the guide to coding out of the system prompt, unless it asks to keep it. */
export function dropsCodingGuide({ sources = [] }: Loaded): boolean {
  return sources.some(({ file }) => file && fieldOf(file, "keep-coding-instructions") !== "true");
}

/** Takes the project's `.claude` folders, nearest first. Only the style that is chosen is sent. */
export const loadOutputStyle = oncePerPaths((setup, folders): Loaded => {
  const { tree } = setup.context;
  const written = setup.config.get("outputStyle")?.string;
  const ofPlugins = setup.plugins.loaded.flatMap((plugin) => stylesOf(tree, plugin));
  const brought = ofPlugins.find(({ forcedBy }) => forcedBy) ?? ofPlugins.find(({ name }) => name === written);
  const chosen = brought?.name ?? written;
  if (!chosen) return {};
  const files = projectThenUser(setup, folders, "output-styles")
    .flatMap((root) => markdownFiles(tree, root))
    .flatMap((path) => tree.read(path) ?? []);
  const file = brought?.file ?? files.find((each) => (fieldOf(each, "name") || basename(each.path, ".md")) === chosen);
  const unchecked = files.flatMap(uncheckedFrontmatter);
  if (!file) {
    const tokens = BUILTIN_STYLES.get(chosen.toLowerCase());
    return {
      sources: tokens ? [builtinSource("output style", tokens)] : [],
      unchecked,
      notCounted: tokens === undefined ? ["an output style that was not found"] : [],
    };
  }
  const plugin = brought && { name: brought.plugin.name, root: brought.plugin.root };
  const source = fileSource(file, {
    kind: "other",
    name: "output style",
    kept: [[frontmatterOf(file)?.bodyStart ?? 0, file.text.length]],
    wrapperTokens: SIZES.styleWrapper + 2 * countTokens(chosen),
  });
  return { sources: [{ ...source, plugin }], unchecked };
});
