import { quote } from "../../src/base/words.ts";
import { isWithin } from "../../src/files/paths.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { isInCode } from "../../src/parse/markdown-tree.ts";
import { linksOn, placesOf } from "../shared/links.ts";
import { allSources } from "../shared/prompts.ts";
import { isInExample } from "../shared/prose.ts";

/** A name with an ending, or a folder. A bare word such as "url" and a site's route are no file. */
const NAMES_FILE = /(?:[^./]\.[a-z][a-z\d]{0,7}|\w\/)$/i;
const PLACEHOLDER =
  /[{}<>$*…]|\.\.\.|^~|^www\.|\bpath\/to\b|\b(?:X{3,}|N{3,}|YYYY)|\.(?:com|org|net|io|dev|ai)(?:\/|$)/;

export default defineRule({
  id: "dead-link",
  group: "loading",
  severity: "warning",
  summary: "A relative Markdown link in your instructions points to a missing file",
  options: {},
  *check(context) {
    for (const [source, prompts] of allSources(context.prompts)) {
      const { file, sentLines, loss } = source;
      if (!file || !isWithin(file.path, context.root)) continue;
      // Lines that a limit cuts are judged too, so that ending the cut brings no new warning.
      for (const link of [sentLines, loss?.lines ?? []].flatMap((lines) => linksOn(file, lines))) {
        if (!NAMES_FILE.test(link.file) || PLACEHOLDER.test(link.file)) continue;
        const [place = "", ...others] = placesOf(context, link, file.path);
        if (!context.files.isMissing(place) || others.some(context.files.realPath)) continue;
        if (isInCode(file, link.span[0]) || isInExample(file, link.span[0])) continue;
        yield {
          at: file.placeAt(link.span[0]),
          endColumn: file.placeAt(link.span[1]).column,
          in: prompts,
          subject: link.file,
          message: (agents) => [`This link sends ${agents} to ${quote(link.file, 200)}, which does not exist`],
          remedies: [{ text: "Correct the link, or remove it." }],
        };
      }
    }
  },
});
