import { count, list, number, quote } from "../../base/words.ts";
import { child } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Message, Problem } from "../../prompt/problem.ts";
import type { Remedy } from "../../prompt/remedy.ts";
import type { AgentContext } from "../shared/agent.ts";
import { positive, remedyOf, targetOf } from "./config.ts";
import { OPENCLAW } from "./data.ts";
import { type Profile, settingAt } from "./profiles.ts";

const USUAL = ["session startup", "red lines"];
/** What stands in when the list is the usual one and neither of its headings exists. */
const OLDER = ["every session", "safety"];
const CAP_KEY = ["contextLimits", "postCompactionMaxChars"];
const HIGHEST_CAP = 50_000;

/** OpenClaw sees only `##` and `###` headings, and only backtick fences. */
function sectionOf(file: TextFile, name: string): string | undefined {
  const kept: string[] = [];
  let [level, isFenced] = [0, false];
  for (const line of file.text.split("\n")) {
    if (line.trimStart().startsWith("```")) isFenced = !isFenced;
    const depth = isFenced ? 0 : (/^(#{2,3})\s+\S/.exec(line)?.[1]?.length ?? 0);
    if (depth && depth <= level) break;
    if (depth && !level && line.slice(depth).trim().toLowerCase() === name.trim().toLowerCase()) level = depth;
    if (level) kept.push(line);
  }
  return level ? kept.join("\n").trim() : undefined;
}

function problemAt(node: ConfigNode, subject: string, message: Message, remedy: Remedy): Problem {
  return { kind: "post-compaction-sections", agent: OPENCLAW, at: node.place, subject, message, remedy };
}

function capRemedy({ config: { root, release } }: Profile, written: ConfigNode | undefined, size: number): Remedy {
  const target = written ? targetOf(written) : root && targetOf(root, "agents", "defaults", ...CAP_KEY);
  const value = Math.ceil(size / 100) * 100;
  if (!target || !release.hasContextLimits || value > HIGHEST_CAP)
    return { text: "Shorten these sections, or name fewer." };
  return { ...remedyOf([{ ...target, value }]), caveat: "Shortening the sections instead adds no tokens." };
}

const settingOf = ({ config }: Profile): ConfigNode | undefined =>
  config.root?.get("agents", "defaults", "compaction", "postCompactionSections");

/** The headings that come back after compaction, or that do in the releases where no setting names them. */
export function repeatedSectionsOf(profile: Profile): string[] {
  return [...(settingOf(profile)?.strings ?? []), ...USUAL, ...OLDER];
}

/** The sections of AGENTS.md that the user wants back after compaction, and that do not come back whole. */
export function postCompactionProblems({ tree }: AgentContext, profile: Profile): Problem[] {
  const setting = settingOf(profile);
  const names = setting?.strings;
  const file = names && profile.isInView ? tree.read(child(profile.workspace, "AGENTS.md")) : undefined;
  if (!setting || !names || !file) return [];
  const shown = tree.show(file.path);
  const find = (wanted: readonly string[]): string[] => wanted.flatMap((name) => sectionOf(file, name) ?? []);
  const named = find(names);
  const isUsual =
    names.length === USUAL.length && USUAL.every((name) => names.some((each) => each.toLowerCase() === name));
  const standIns = isUsual && named.length === 0 ? find(OLDER) : [];

  const problems: Problem[] = [];
  const missing = standIns.length
    ? []
    : names.filter((name) => !name.includes("${") && sectionOf(file, name) === undefined);
  if (missing.length) {
    const titles = list(
      missing.map((name) => quote(name)),
      4,
      "or",
    );
    const message: Message = (agents) => [
      `${count(missing.length, "section")} will not come back after compaction in ${agents}`,
      `${shown} has no ## or ### heading ${titles}.`,
    ];
    problems.push(
      problemAt(setting, `missing from ${shown}`, message, {
        text: "Make each name the exact text of such a heading, or take it off the list.",
      }),
    );
  }
  const size = [...named, ...standIns].join("\n\n").length;
  const written = settingAt(profile, ...CAP_KEY);
  const cap = positive(written) ?? profile.config.release.postCompactionCap;
  if (size > cap) {
    const message: Message = (agents) => [
      `The sections that come back after compaction are cut short in ${agents}`,
      `They take ${count(size, "character")} of ${shown}, and only the first ${number(cap)} come back.`,
    ];
    const problem = problemAt(setting, `too long in ${shown}`, message, capRemedy(profile, written, size));
    problems.push({ ...problem, size: { value: size - cap, unit: "character" } });
  }
  return problems;
}
