import { dirname, resolveWritten } from "../../files/paths.ts";
import type { Source } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import { builtinSource, fileSource } from "../shared/sources.ts";
import type { CodexConfig } from "./config.ts";
import type { Model } from "./data.ts";

/** The built-in prompt or the user's replacement, then `developer_instructions`. Neither has a limit. */
export function basePrompt({ tree }: AgentContext, config: CodexConfig, model: Model): Source[] {
  const written = config.get("model_instructions_file");
  const file = written?.string && tree.read(resolveWritten(written.string, dirname(written.file.path), tree.home));
  const sources = [file ? fileSource(file, { text: file.text.trim() }) : builtinSource("base prompt", model.base)];
  const name = "developer_instructions";
  const added = config.get(name);
  if (added?.string) sources.push(fileSource(added.file, { kind: "other", name, kept: [], text: added.string }));
  return sources;
}
