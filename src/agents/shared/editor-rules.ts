// What editors send for a rule file, and which files among their rules they do not send.

import { basename } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { frontmatterOf } from "../../parse/frontmatter.ts";
import type { Source, Trigger } from "../../prompt/prompt.ts";
import type { AgentContext } from "./agent.ts";
import { type Loaded, merged } from "./loaded.ts";
import { looseFields } from "./loose-fields.ts";
import { fileSource, listedSource } from "./sources.ts";
import { arrival } from "./triggers.ts";

/** A file without its frontmatter. */
export function bodySource(context: AgentContext, file: TextFile, trigger?: Trigger): Source {
  const kept = [[frontmatterOf(file)?.bodyStart ?? 0, file.text.length]] as const;
  return fileSource(file, { kept, ...arrival(context, trigger) });
}

/** The name and description by which the model can ask for a file. */
export function entrySource(
  file: TextFile,
  name: string,
  options: Partial<Pick<Source, "kind" | "load" | "trigger">>,
): Source {
  const { text = "", at } = looseFields(file).get("description") ?? {};
  return listedSource(file, {
    ...options,
    name,
    text: `${name}: ${text}`,
    descriptionChars: text.length,
    line: at?.line,
  });
}

/** Whole files. No vendor says that a link or an exact copy is sent twice, so we do not. */
export function distinctFiles(files: readonly TextFile[]): Loaded {
  return merged(
    files.map((file): Loaded => {
      const first = files.find(({ text }) => text === file.text) ?? file;
      if (first === file) return { sources: [fileSource(file)] };
      const because = `it is the same as ${basename(first.path)}, which we take to be sent once`;
      return {
        passedOver: [{ path: file.path, reason: "shadowed", by: first.path, because, isNormal: true }],
        assumed: ["that identical files are sent once"],
      };
    }),
  );
}

/** A README, or a page that a rule points to, sits among the rules without being one. */
export function isCompanion(path: string, rules: readonly TextFile[]): boolean {
  const name = basename(path);
  const isNamedIn = ({ text }: TextFile): boolean =>
    text
      .split(name)
      .slice(1)
      .some((after) => !/^\w/.test(after));
  return /^(?:readme|changelog|license)\b/i.test(name) || rules.some(isNamedIn);
}
