import { count } from "../../src/base/words.ts";
import { topOf } from "../../src/files/text-file.ts";
import type { Observation, RuleContext } from "../../src/findings/rule.ts";
import type { Message } from "../../src/prompt/problem.ts";
import type { Source } from "../../src/prompt/prompt.ts";
import { promptsByItem, sourcesWhere } from "./prompts.ts";

function utf16Report(path: string, prompts: Observation["in"], effect: string): Observation {
  const message: Message = (agents) => [
    `This file is saved as UTF-16, so do not count on its text reaching ${agents}`,
    `Read as UTF-8, ${effect}.`,
  ];
  return { at: topOf(path), in: prompts, message, remedies: [{ text: "Save it as UTF-8." }] };
}

const effectOn = ({ listing, tokens }: Source): string =>
  listing || tokens === 0 ? "its text is garbage" : `it is ${count(tokens, "token")} of garbage`;

/** The UTF-16 files that an agent sends, or drops as invalid. */
export function* utf16Files({ prompts, files }: RuleContext): Iterable<Observation> {
  const isGarbage = ({ file, kind }: Source): boolean => kind !== "other" && Boolean(file?.isUtf16);
  for (const [source, holders] of sourcesWhere(prompts, isGarbage)) {
    if (source.path) yield utf16Report(source.path, holders, effectOn(source));
  }
  const invalid = promptsByItem(prompts, ({ passedOver }) => passedOver.filter(({ reason }) => reason === "invalid"));
  for (const [dropped, holders] of invalid) {
    if (files.read(dropped.path)?.isUtf16) yield utf16Report(dropped.path, holders, "it is invalid, and is dropped");
  }
}
