import { type Group, oncePer } from "../../src/base/collections.ts";
import { basename } from "../../src/files/paths.ts";
import type { TextFile } from "../../src/files/text-file.ts";
import type { Observation, RuleContext } from "../../src/findings/rule.ts";
import type { Message } from "../../src/prompt/problem.ts";
import type { PassedOver, Prompt, Source } from "../../src/prompt/prompt.ts";
import type { Remedy } from "../../src/prompt/remedy.ts";
import { shared } from "./prompts.ts";

export type Missed = PassedOver & { remedy: Remedy };

/** Text that has arrived this fully is not worth a finding. */
const ARRIVED_SHARE = 0.9;

/** The files that the user seems to have wanted sent, with the prompts that pass each over for this reason. */
export function missedFiles({ prompts }: RuleContext, reason: PassedOver["reason"]): Map<Missed, Group<Prompt>> {
  const isMissed = (file: PassedOver): file is Missed => file.reason === reason && file.remedy !== undefined;
  return shared(prompts, ({ passedOver }) => passedOver.filter(isMissed));
}

export function reportMissed(
  { path, line = 1, remedy, maxSeverity }: Missed,
  prompts: readonly Prompt[],
  message: Message,
): Observation {
  return { at: { path, line, column: 1 }, in: prompts, message, remedy, maxSeverity };
}

const linesOf = oncePer((file: TextFile) => new Set(file.text.split("\n").map((line) => line.trim())));

/** Whether these sources hold all that a file says. Headings, and lines that only point at one of them, say nothing. */
export function arrivesIn(file: TextFile | undefined, sources: readonly Source[]): boolean {
  if (!file) return false;
  const files = sources.flatMap((source) => (source.status !== "skipped" && source.file) || []);
  const names = files.map(({ path }) => basename(path)).filter((name) => name !== basename(file.path));
  const isPointer = (line: string): boolean => line.length < 200 && names.some((name) => line.includes(name));
  const said = [...linesOf(file)].filter((line) => line !== "" && !line.startsWith("#") && !isPointer(line));
  const arrived = said.filter((line) => files.some((other) => linesOf(other).has(line)));
  return arrived.length >= ARRIVED_SHARE * said.length;
}
