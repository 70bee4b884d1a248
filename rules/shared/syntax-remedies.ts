import { capitalize } from "../../src/base/words.ts";
import type { Replace } from "../../src/edits/edit.ts";
import { quotingEdits } from "../../src/edits/quote-frontmatter.ts";
import type { Observation, RuleContext } from "../../src/findings/rule.ts";

const SAYS_TO_QUOTE = /^Quote the value\.$|^(?:Put|Write) [\w ,]+ in quotes\.$/;

/**
 * Puts first a remedy that keeps the author's meaning, where there is one: removing a byte order mark, and in
 * frontmatter quoting the values that need it. Whether that ends the finding is for a trial to say.
 */
export function withSyntaxRemedy(
  { files }: RuleContext,
  observation: Observation,
  hasFrontmatter = false,
): Observation {
  const { path, line } = observation.at;
  const file = files.read(path);
  if (!file) return observation;
  const mark: Replace[] = file.text.startsWith("\uFEFF") ? [{ path, span: [0, 1], text: "" }] : [];
  // Cursor takes quotes for part of the value.
  const quotes = hasFrontmatter && !path.endsWith(".mdc") ? quotingEdits(file, line) : [];
  if (mark.length + quotes.length === 0) return observation;
  const values =
    quotes.length > 1 ? "the values that need it" : `the value on line ${file.placeAt(quotes[0]?.span[0] ?? 0).line}`;
  const words = (remove: string, quote: string): string =>
    [mark.length && `${remove} the byte order mark`, quotes.length && `${quote} ${values}`]
      .filter(Boolean)
      .join(" and ");
  const remedy = {
    text: `${capitalize(words("remove", "quote"))}.`,
    done: words("removed", "quoted"),
    edits: [...mark, ...quotes],
    safe: true,
  };
  const saysTheSame = (text: string): boolean =>
    (quotes.length > 0 && SAYS_TO_QUOTE.test(text)) || (mark.length > 0 && text.includes("byte order mark"));
  const others = observation.remedies.filter(({ text }) => !saysTheSame(text));
  return { ...observation, remedies: [remedy, ...others] };
}
