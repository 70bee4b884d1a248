import { unique } from "../../../base/collections.ts";
import { child } from "../../../files/paths.ts";
import { frontmatterOf } from "../../../parse/frontmatter.ts";
import type { PassedOver, Source } from "../../../prompt/prompt.ts";
import { countTokens } from "../../../tokens/count.ts";
import type { AgentContext } from "../../shared/agent.ts";
import { loadOffers, type Offer, skillOffers } from "../../shared/editor-skills.ts";
import { type Loaded, merged } from "../../shared/loaded.ts";
import { looseFields, uncheckedFields } from "../../shared/loose-fields.ts";
import { COPILOT, HOME_SKILL_FOLDERS, MAX_DESCRIPTION, OWN_SKILL_FOLDER, SKILL_FOLDERS } from "../data.ts";

/** It is no loss of its own: the CLI drops such a skill, and that is the finding. */
function capped(source: Source): Source {
  const { listing, text } = source;
  if (!listing || listing.descriptionChars <= MAX_DESCRIPTION) return source;
  const kept = text.slice(0, MAX_DESCRIPTION - listing.descriptionChars);
  const cut = { ...listing, descriptionChars: MAX_DESCRIPTION };
  return { ...source, status: "truncated", text: kept, tokens: countTokens(kept), listing: cut };
}

function leftOut({ file, isNative }: Offer): PassedOver {
  const remedy = { text: "Add a description to the frontmatter at the top of the file." };
  // Without frontmatter the CLI drops it too, and that is the finding.
  const verdict = isNative && frontmatterOf(file) ? { remedy } : { isNormal: true as const };
  return { path: file.path, reason: "invalid", because: "it has no description", ...verdict };
}

export function listSkills(context: AgentContext): Loaded {
  const { root, home } = context.tree;
  const paths = [
    ...SKILL_FOLDERS.map((name) => child(root, name)),
    ...HOME_SKILL_FOLDERS.map((name) => child(home, name)),
  ];
  const folders = unique(paths).map((path) => ({
    path,
    maxDepth: 1,
    isNative: path === child(root, OWN_SKILL_FOLDER),
  }));
  const offers = skillOffers(context, folders);
  const undescribed = offers.filter(
    ({ file }) => !looseFields(file).has("description") && !uncheckedFields(file).length,
  );
  const { sources = [], ...rest } = loadOffers(
    COPILOT,
    context,
    offers.filter((offer) => !undescribed.includes(offer)),
  );
  return merged([{ ...rest, sources: sources.map(capped) }, { passedOver: undescribed.map(leftOut) }]);
}
