import { basename, child, dirname } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { PassedOver, Source } from "../../prompt/prompt.ts";
import { countTokens } from "../../tokens/count.ts";
import type { AgentContext } from "../shared/agent.ts";
import { foldersWith } from "../shared/folders.ts";
import type { Loaded } from "../shared/loaded.ts";
import { builtinSource, fileSource } from "../shared/sources.ts";
import { unfollowedImports } from "../shared/unfollowed-imports.ts";
import type { Locations } from "./config.ts";
import { DEEP_AGENTS, SIZES } from "./data.ts";
import { substitute } from "./dollars.ts";

/** Memory that sends the model to other such files often does so by a pattern, not by each path. */
const POINTER = /\/AGENTS\.md|\b(?:closest|nearest|nested)\b.{0,40}AGENTS\.md/i;

function memoryOf(file: TextFile): { source: Source; problems: Problem[] } {
  const template = { before: SIZES.memoryHead, after: SIZES.memoryGuide };
  const { text, kept, pastedTokens, problems } = substitute(file.text, template, (offset) => file.placeAt(offset));
  const wrapperTokens = countTokens(`${file.path}\n`) + pastedTokens;
  return { source: fileSource(file, { kept, text: text.replace(/^\uFEFF/, ""), wrapperTokens }), problems };
}

function unreadFiles({ tree, isOwn }: AgentContext, { root, memory }: Locations, sent: TextFile[]): PassedOver[] {
  const unread = (path: string, because: string, advice?: string): PassedOver[] => {
    const text = tree.read(path)?.text;
    if (!text) return [];
    const isLost = advice && isOwn(path) && text.trim() !== "" && !sent.some((file) => file.text === text);
    return [{ path, reason: "wrong-place", because, ...(isLost ? { remedy: { text: advice } } : { isNormal: true }) }];
  };
  const everyFile = foldersWith(tree, ["AGENTS.md"])
    .map((folder) => child(folder, "AGENTS.md"))
    .filter((path) => !memory.includes(path));
  if (!root) return everyFile.flatMap((path) => unread(path, "project files are read only in a git repository"));

  // A subagent's definition and a skill's side file have this name for other reasons.
  const isNested = (path: string): boolean =>
    basename(dirname(dirname(path))) !== "agents" && !tree.isFile(child(dirname(path), "SKILL.md"));
  const isPointedTo = sent.some(({ text }) => POINTER.test(text));
  const hasMemory = sent.some(({ path }) => path !== memory[0]);
  const because = "only AGENTS.md and .deepagents/AGENTS.md at the root are read";
  return [
    ...unread(
      child(root, "CLAUDE.md"),
      because,
      hasMemory ? undefined : "Rename it to AGENTS.md, or link AGENTS.md to it.",
    ),
    ...everyFile.filter(isNested).flatMap((path) => {
      return unread(
        path,
        because,
        isPointedTo ? undefined : "Say in the root AGENTS.md when to read it, with its path.",
      );
    }),
  ];
}

/** Memory has no cap, and a copy arrives twice. */
export function loadMemory(context: AgentContext, locations: Locations): Loaded {
  const files = locations.memory
    .flatMap((path) => context.tree.read(path) ?? [])
    .filter(({ text }) => /[^\uFEFF]/.test(text));
  const memories = files.map(memoryOf);
  const sources = memories.map(({ source }) => source);
  return {
    sources: [
      builtinSource("memory header", SIZES.memoryHead + (files.length ? 0 : SIZES.noMemoryNotice)),
      ...sources,
      builtinSource("memory guide", SIZES.memoryGuide, { breakpoint: true }),
    ],
    passedOver: unreadFiles(context, locations, files),
    problems: [
      ...memories.flatMap(({ problems }) => problems),
      ...unfollowedImports(context.tree, DEEP_AGENTS, sources),
    ],
  };
}
