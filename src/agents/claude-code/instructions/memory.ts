import { child, resolveWritten } from "../../../files/paths.ts";
import type { TextFile } from "../../../files/text-file.ts";
import { countTokens } from "../../../tokens/count.ts";
import type { Loaded } from "../../shared/loaded.ts";
import { fileSource } from "../../shared/sources.ts";
import { sentBody } from "./body.ts";
import { MEMORY_LIMITS, WRAPPERS } from "./data.ts";
import { fileBudget, headOf, wholeLinesWithin } from "./sources.ts";
import { isOn, type Startup } from "./startup.ts";

function memoryFolder({ tree, settings, configDir, project, mainCheckout = project, cwd }: Startup): string {
  const moved = settings?.get("autoMemoryDirectory")?.string;
  if (moved) return resolveWritten(moved, cwd, tree.home);
  return child(configDir, `projects/${mainCheckout.replace(/[^A-Za-z0-9]/g, "-")}/memory`);
}

/** The limit on lines applies first, then the one on length. */
function cutMemory(file: TextFile): Loaded {
  const { text, kept } = sentBody(file);
  const lines = text.split("\n");
  const firstLines = lines.slice(0, MEMORY_LIMITS.lines).join("\n");
  const length = wholeLinesWithin(firstLines, MEMORY_LIMITS.units);
  const sent = text.slice(0, length);
  const sentLines = sent.split("\n").length;
  const name = "the memory index";
  const byLines = fileBudget(file, { name, unit: "line", limit: MEMORY_LIMITS.lines }, lines.length, sentLines);
  const byLength = fileBudget(file, { name, unit: "character", limit: MEMORY_LIMITS.units }, text.length, length);
  const isCut = length < text.length;
  const part = isCut ? headOf(file, length, length < firstLines.length ? byLength : byLines) : { text, kept };
  // Each line gains a quote mark, whose cost depends on how the line starts.
  const quoteMarks = countTokens(`> ${sent.replaceAll("\n", "\n> ")}`) - countTokens(sent);
  const wrapperTokens = WRAPPERS.memory + countTokens(file.path) + quoteMarks + (isCut ? WRAPPERS.memoryWarning : 0);
  return { sources: [fileSource(file, { ...part, wrapperTokens })], budgets: [byLines, byLength] };
}

/** The index of Claude Code's own notes on this project. Its imports are not followed. */
export function loadMemory(startup: Startup): Loaded {
  const { tree, settings, env, share } = startup;
  const isOff = settings?.get("autoMemoryEnabled")?.boolean === false || isOn(env("CLAUDE_CODE_DISABLE_AUTO_MEMORY"));
  const file = isOff ? undefined : tree.read(child(memoryFolder(startup), "MEMORY.md"));
  if (!file || sentBody(file).text === "") return {};
  return share(["memory", file.path], () => cutMemory(file));
}
