import { oncePer } from "../../base/collections.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { Source } from "../../prompt/prompt.ts";
import { countTokens } from "../../tokens/count.ts";
import type { AgentContext } from "../shared/agent.ts";
import { fileSource } from "../shared/sources.ts";
import { SIZES } from "./data.ts";
import { isDisabled } from "./environment.ts";

export const readsClaudeFiles = (context: AgentContext): boolean =>
  !isDisabled(context, "CLAUDE_CODE", "CLAUDE_CODE_PROMPT");

/** In order of precedence. */
export const instructionNames = oncePer((context: AgentContext): string[] =>
  readsClaudeFiles(context) ? ["AGENTS.md", "CLAUDE.md", "CONTEXT.md"] : ["AGENTS.md", "CONTEXT.md"],
);

/** A file arrives as it is, less a BOM, under a line with its path. An empty one adds nothing. */
export const instructionSource = oncePer((file: TextFile): Source => {
  const text = file.text.replace(/^\uFEFF/, "");
  return fileSource(file, { text, wrapperTokens: text ? SIZES.fileHeader + countTokens(` ${file.path}\n`) : 0 });
});
