import { sum } from "../../base/collections.ts";
import { uncheckedIgnores } from "../../files/ignore-files.ts";
import { child, resolveWritten } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { Source } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import { nearestMarked } from "../shared/folders.ts";
import type { Loaded } from "../shared/loaded.ts";
import { builtinSource, fileSource } from "../shared/sources.ts";
import type { GeminiConfig } from "./config.ts";
import { BUILTIN_SKILLS, type Family, SIZES } from "./data.ts";
import { folderTreeTokens, IGNORE_FILE } from "./folder-tree.ts";

const sizeIn = (sizes: Family["prompt"], { mode }: AgentContext): number =>
  mode === "headless" ? sizes.headless : sizes.interactive;

/** The file that GEMINI_SYSTEM_MD puts in place of the system prompt. */
function replacement({ tree, env }: AgentContext, cwd: string): TextFile | undefined {
  const written = env.GEMINI_SYSTEM_MD?.trim() ?? "";
  if (/^(?:0|false)?$/i.test(written)) return undefined;
  return tree.read(resolveWritten(/^(?:1|true)$/i.test(written) ? ".gemini/system.md" : written, cwd, tree.home));
}

/** The system prompt up to the global context files. The two listings stand about halfway through the fixed rules. */
export function systemPrompt(
  context: AgentContext,
  { cwd }: GeminiConfig,
  family: Family,
  listings: Record<"subagents" | "skills", readonly Source[]>,
): Source[] {
  const file = replacement(context, cwd);
  if (file) {
    const asked = (variable: string, sources: readonly Source[]): readonly Source[] =>
      file.text.includes(`\${${variable}}`) ? sources : [];
    return [fileSource(file), ...asked("SubAgents", listings.subagents), ...asked("AgentSkills", listings.skills)];
  }
  const skillSection = SIZES.skillsFrame + sum(Object.values(BUILTIN_SKILLS), (tokens) => tokens);
  const fixed = sizeIn(family.prompt, context) - SIZES.gitSection - SIZES.subagentSection - skillSection;
  const half = Math.round(fixed / 2);
  return [
    builtinSource("system prompt", half),
    ...listings.subagents,
    ...listings.skills,
    builtinSource("system prompt, second half", fixed - half),
    ...(nearestMarked(context.tree, cwd) ? [builtinSource("git rules", SIZES.gitSection)] : []),
  ];
}

/** What opens the first user message, ahead of the project's files. */
export function sessionContext({ tree }: AgentContext, config: GeminiConfig): Loaded {
  const date = builtinSource("session context", SIZES.sessionContext, { changes: { when: "every day" } });
  const key = ["context", "includeDirectoryTree"];
  if (config.get(...key)?.boolean === false) return { sources: [date] };
  const remedy = {
    text: "Set context.includeDirectoryTree to false.",
    edits: [{ ...config.targetOf(...key), value: false }],
  };
  const folders = config.workspace.filter((folder) => tree.isFolder(folder));
  const tokens = sum(folders, (folder) => folderTreeTokens(tree, folder));
  const changes = { when: "when a file in it is added or renamed", remedy };
  const ignoreFiles = folders.flatMap((folder) => tree.read(child(folder, IGNORE_FILE)) ?? []);
  return {
    sources: [date, builtinSource("folder tree", tokens, { changes })],
    unchecked: ignoreFiles.flatMap((file) => uncheckedIgnores(file)),
  };
}
