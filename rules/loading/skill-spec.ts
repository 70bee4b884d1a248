import { oncePer } from "../../src/base/collections.ts";
import { quote } from "../../src/base/words.ts";
import { basename, dirname, isWithin } from "../../src/files/paths.ts";
import { type Place, type TextFile, topOf } from "../../src/files/text-file.ts";
import { defineRule, type Observation } from "../../src/findings/rule.ts";
import { frontmatterOf, parseFrontmatter } from "../../src/parse/frontmatter.ts";
import { allSources, promptsByItem } from "../shared/prompts.ts";
import { withSyntaxRemedy } from "../shared/syntax-remedies.ts";

const MOST_CHARACTERS = { name: 64, description: 1024, compatibility: 500 };

interface Breach {
  at: Place;
  /** Ends the sentence "The Agent Skills spec wants …". */
  wanted: string;
  help: string;
}

const breachOf = oncePer((file: TextFile): Breach | undefined => {
  const frontmatter = frontmatterOf(file);
  if (!frontmatter) return undefined;
  const { node, fault } = parseFrontmatter(file, frontmatter.source);
  if (fault)
    return fault.isOurLimit ? undefined : { at: fault.at, wanted: "valid YAML here", help: "Quote the value." };
  const folder = basename(dirname(file.path)).normalize("NFKC");
  const name = node.get("name")?.string?.normalize("NFKC");
  const at = node.get("name")?.place ?? topOf(file.path);
  if (!name) return { at, wanted: "a name", help: `Add name: ${folder}.` };
  for (const [key, most] of Object.entries(MOST_CHARACTERS)) {
    const field = node.get(key);
    const text = field?.string?.trim() ?? "";
    if (field && text.length > most && [...text].length > most) {
      return { at: field.place, wanted: `a ${key} of ${most} characters at most`, help: "Shorten it." };
    }
  }
  if (name !== name.toLowerCase() || /[^a-z\d\x80-\uFFFF-]|^-|--|-$/.test(name)) {
    return {
      at,
      wanted: "a name of small letters, digits and single hyphens",
      help: "Rename the skill and its folder.",
    };
  }
  return name === folder
    ? undefined
    : { at, wanted: `the folder's name, ${quote(folder)}, here`, help: "Make the two agree." };
});

export default defineRule({
  id: "skill-spec",
  group: "loading",
  severity: "info",
  summary: "A skill loads, but breaks the Agent Skills spec, which other agents may enforce",
  options: {},
  *check(context) {
    const { prompts, problems, root } = context;
    // A file that already has a worse finding needs no advice.
    const dropped = [...promptsByItem(prompts, ({ passedOver }) => passedOver).keys()].filter(
      ({ reason }) => reason === "invalid",
    );
    const blamed = new Set([...dropped.map(({ path }) => path), ...problems.map(({ at }) => at.path)]);
    for (const [{ kind, file, listing, loss }, holders] of allSources(prompts)) {
      if (kind !== "skill" || !file || !listing || loss?.budget.covers === "description") continue;
      const breach = isWithin(file.path, root) && !blamed.has(file.path) && breachOf(file);
      if (!breach) continue;
      const observation: Observation = {
        at: breach.at,
        in: holders,
        message: () => [`The Agent Skills spec wants ${breach.wanted}`],
        remedies: [{ text: breach.help }],
      };
      yield withSyntaxRemedy(context, observation, true);
    }
  },
});
