import { oncePer } from "../../base/collections.ts";
import { basename, dirname, isWithin } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { frontmatterOf } from "../../parse/frontmatter.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import type { Config } from "./config.ts";
import { OPENCODE } from "./data.ts";

const SCOPE = /^(?:globs|paths|applyTo):(.*(?:\r?\n[ \t]*- .*)*)/m;

/** Another tool's scope in the frontmatter is only text here. */
export const lostScope = oncePer((file: TextFile): Problem[] => {
  const source = frontmatterOf(file)?.source ?? "";
  const scope = SCOPE.exec(source);
  if (!scope || /^alwaysApply: *true/m.test(source)) return [];
  const patterns = scope[1]?.match(/[^\s,"'[\]]+/g)?.filter((word) => word !== "-" && word !== "null") ?? [];
  if (patterns.length === 0 || patterns.some((pattern) => /^[*/.]+$/.test(pattern))) return [];
  return [
    {
      kind: "unscoped-rule",
      agent: OPENCODE,
      at: file.placeAt(file.offsetOf(2) + scope.index),
      message: (agents) => [`This rule names the files that it is for, yet it is in every request of ${agents}`],
      remedy: { text: 'Take it out of "instructions", and put its text in an AGENTS.md in the folder that it covers.' },
    },
  ];
});

/** A CLAUDE.md that points to AGENTS.md, or says nothing new, is not meant for OpenCode. Nor is a CONTEXT.md. */
export function shadowed(config: Config, file: TextFile, by: TextFile, loaded: readonly TextFile[]): PassedOver {
  const { tree } = config.context;
  const entry: PassedOver = {
    path: file.path,
    reason: "shadowed",
    because: `${tree.show(by.path)} exists, and only files of one name are read`,
    by: by.path,
  };
  const isNew = (line: string): boolean =>
    !line.startsWith("#") && !loaded.some(({ text }) => text.includes(line.trim()));
  const isWanted =
    basename(file.path) === "CLAUDE.md" && !file.text.includes("AGENTS.md") && file.text.split("\n").some(isNew);
  if (!isWanted) return { isNormal: true, ...entry };
  // Files in different folders clash only for a start in the deeper one.
  const isCertain = dirname(file.path) === dirname(by.path) && !by.text.includes("CLAUDE.md");
  const target = config.targetOf("instructions");
  const value = [...(config.root.get("instructions")?.strings ?? []), tree.show(file.path)];
  // A nested file would go into every request, which is for its author to decide.
  const isForAll = target && isWithin(target.path, tree.root) && dirname(file.path) === tree.root;
  const add = `Add "${tree.show(file.path)}" to "instructions"`;
  return {
    ...entry,
    remedy: isForAll
      ? { text: `${add} in ${tree.show(target.path)}.`, edits: [{ ...target, value }] }
      : { text: `${add} in opencode.json, or move its text to AGENTS.md.` },
    maxSeverity: isCertain ? undefined : "info",
  };
}
