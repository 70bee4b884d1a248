import { oncePer } from "../../src/base/collections.ts";
import { hexDigest } from "../../src/base/hash.ts";
import { type Place, type TextFile, topOf } from "../../src/files/text-file.ts";
import { defineRule } from "../../src/findings/rule.ts";
import { findSecrets, secretsIn } from "../../src/parse/secrets/find.ts";
import { hasLine } from "../../src/prompt/lines.ts";
import type { Source } from "../../src/prompt/prompt.ts";
import { allSources } from "../shared/prompts.ts";

interface Leak {
  at: Place;
  kind: string;
  value: string;
}

const leaksInFile = oncePer((file: TextFile): Leak[] =>
  secretsIn(file).map(({ span, kind }) => ({
    at: file.placeAt(span[0]),
    kind,
    value: file.text.slice(...span),
  })),
);

function leaksIn({ file, path, text, sentLines, server }: Source): Leak[] {
  if (path === undefined) return [];
  if (file && sentLines.length) return leaksInFile(file).filter(({ at }) => hasLine(sentLines, at.line));
  return findSecrets(text).map(({ span, kind }) => {
    const offset = file?.text.indexOf(text.slice(...span)) ?? -1;
    return {
      kind,
      value: text.slice(...span),
      at: file && offset >= 0 ? file.placeAt(offset) : (server?.at ?? topOf(path)),
    };
  });
}

export default defineRule({
  id: "secret-in-prompt",
  group: "loading",
  severity: "error",
  summary: "A credential would be sent to the model",
  options: {},
  traits: { checksPlugins: true, isUrgent: true, isNeverAccepted: true, holdsFor: ["unparsed"] },
  *check({ prompts }) {
    for (const [source, holders] of allSources(prompts)) {
      for (const { at, kind, value } of leaksIn(source)) {
        yield {
          at,
          in: holders,
          // Enough to tell a new secret from a known one, and too little to confirm a guess.
          subject: `${kind} ${hexDigest("sha256", value).slice(0, 4)}`,
          message: (agents) => [`This line holds ${kind}, which goes to the model's provider through ${agents}`],
          remedies: [
            { text: "Revoke it, and keep the new one in an environment variable or a file that is not sent." },
          ],
        };
      }
    }
  },
});
