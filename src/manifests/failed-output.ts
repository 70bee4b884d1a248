import { quote } from "../base/words.ts";
import { basename } from "../files/paths.ts";
import type { TextFile } from "../files/text-file.ts";
import { LENIENT_JSON, parseJson } from "../parse/json.ts";
import { redact } from "../parse/secrets.ts";
import { answerIn } from "./recognize.ts";

// What a redirect into tools.json leaves when the command fails or the shell re-encodes it. None of it may pass a budget.

const ASK = "Did the command that writes it fail?";

export function hasToolsName({ path }: TextFile): boolean {
  return /tools/i.test(basename(path));
}

/** What is wrong with such a file whether or not there is a budget. */
export function redirectFault(file: TextFile, isNamed: boolean): string | undefined {
  if (file.isUtf16 && (hasToolsName(file) || isNamed)) {
    return "the file is UTF-16, not UTF-8, as Windows PowerShell's > writes it. Save it as UTF-8.";
  }
  return hasToolsName(file) && file.text.trim() === "" ? `the file is empty. ${ASK}` : undefined;
}

/**
 * What a file holds in place of the tools that a budget is waiting for. An agent's config can be named too, and may be
 * `{}` or broken, so those count only with `tools` in the file's name, or if blank and singled out.
 */
export function failureIn(file: TextFile, isSingledOut = (): boolean => false): string | undefined {
  if (file.text.trim() === "") return isSingledOut() ? `the file is empty. ${ASK}` : undefined;
  const { node, fault } = parseJson(file, LENIENT_JSON);
  const shown = (text: string): string => quote(redact(text).trim().replace(/\s+/g, " "), 80);
  if (fault) {
    if (fault.isOurLimit) return hasToolsName(file) ? `it was not read: ${fault.message}.` : undefined;
    const isProse = /^\s*[^\s/]/.test(file.text) && !file.text.includes("{");
    if (isProse) return `it holds the text ${shown(file.text)}, not JSON. ${ASK}`;
    return hasToolsName(file) ? `it is not valid JSON: ${fault.message}.` : undefined;
  }
  const error = node.get("error");
  if (error && (node.get("jsonrpc") || hasToolsName(file))) {
    const words = (error.get("message") ?? error).string;
    return `it holds ${words ? `the error ${shown(words)}` : "an error"}, not tools. ${ASK}`;
  }
  const isBlank = node.entries.length === 0 && node.items.length === 0;
  const hasNone = isBlank || answerIn(node) !== node;
  return hasNone && (hasToolsName(file) || isSingledOut()) ? `it holds no tools. ${ASK}` : undefined;
}
