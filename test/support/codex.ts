import { codex } from "../../src/agents/codex/index.ts";
import { absolute, type Files, type Options } from "./memory.ts";
import { contextOf } from "./modelled.ts";

export const USER = "~/.codex/config.toml";
export const PROJECT = ".codex/config.toml";

export const trust = (level: string, path = "/repo") => `[projects."${path}"]\ntrust_level = "${level}"\n`;

/** What Codex sends when it starts in `cwd`. */
export function started(files: Files, options: Options = {}, context = contextOf(files, options)) {
  const { prompts, problems } = codex.model(context, absolute(options.cwd ?? "."));
  const [prompt] = prompts;
  if (!prompt) throw new Error("Codex gave no prompt");
  const texts = (kind: string) => prompt.sources.filter((source) => source.kind === kind).map(({ text }) => text);
  return { ...prompt, problems, texts };
}
