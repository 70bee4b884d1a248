import { groupBy } from "../../base/collections.ts";
import { basename, dirname } from "../../files/paths.ts";
import { type TextFile, topOf } from "../../files/text-file.ts";
import { uncheckedBy } from "../../parse/bounds.ts";
import type { SyntaxFault } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { AgentName, Trigger } from "../../prompt/prompt.ts";
import type { AgentContext } from "./agent.ts";
import { entrySource } from "./editor-rules.ts";
import { readAll } from "./file-lists.ts";
import { type Loaded, merged } from "./loaded.ts";
import type { Field } from "./loose-fields.ts";
import { looseFields, uncheckedFields } from "./loose-fields.ts";
import { findSkillFiles } from "./skill-files.ts";
import { arrival } from "./triggers.ts";

export interface SkillFolder {
  path: string;
  maxDepth: number;
  /** No other agent looks there, so this one's requirements hold. */
  isNative: boolean;
  /** Set where its skills are offered only for some files. */
  trigger?: Trigger;
}

/** A skill or subagent that is offered to the model. */
export interface Offer {
  file: TextFile;
  kind: "skill" | "subagent";
  name: string;
  isNative: boolean;
  trigger?: Trigger;
  /** The field that `trigger` comes from. */
  scope?: Field;
}

function undescribed(agent: AgentName, { file, kind }: Offer): Problem {
  return {
    kind: "invalid-frontmatter",
    agent,
    at: topOf(file.path),
    message: (agents) => [
      `This ${kind} has no description, which is required by ${agents}`,
      `The model has nothing to choose it by.`,
    ],
    remedy: { text: "Add a description to the frontmatter at the top of the file." },
  };
}

/** A file whose frontmatter is past our own limits. */
export function givenUpOn(path: string, fault: SyntaxFault): Loaded {
  const because = "we could not read its frontmatter, and so leave it out";
  return { passedOver: [{ path, reason: "invalid", because, isNormal: true }], unchecked: uncheckedBy(fault) };
}

export function loadOffer(agent: AgentName, context: AgentContext, offer: Offer): Loaded {
  const { file, kind, name, isNative, trigger, scope } = offer;
  const fields = looseFields(file);
  if (fields.get("disable-model-invocation")?.isTrue) {
    const because = "disable-model-invocation leaves it for you to call";
    return { passedOver: [{ path: file.path, reason: "disabled", because, isNormal: true }] };
  }
  return {
    sources: [entrySource(file, name, { kind, ...arrival(context, trigger) })],
    problems: isNative && !fields.has("description") ? [undescribed(agent, offer)] : [],
    unchecked: uncheckedFields(file, scope),
  };
}

export function skillOffers({ tree }: AgentContext, folders: readonly SkillFolder[]): Offer[] {
  return folders.flatMap(({ path, maxDepth, isNative, trigger }) =>
    readAll(tree, findSkillFiles(tree, path, { maxDepth, entersSkills: true })).map((file): Offer => {
      const name = looseFields(file).get("name")?.text ?? basename(dirname(file.path));
      return { file, kind: "skill", name, isNative, trigger };
    }),
  );
}

/** Repositories copy a skill into each agent's folder. No vendor says which one wins, so we count the first. */
export function loadOffers(agent: AgentName, context: AgentContext, offers: readonly Offer[]): Loaded {
  const namesakes = groupBy(offers, ({ name, trigger }) => `${name}\0${trigger?.when}`);
  return merged(
    [...namesakes.values()].flatMap(([first, ...others]) => [
      loadOffer(agent, context, first),
      ...others.map(({ file, kind }): Loaded => {
        const because = `we take only the first ${kind} of this name to be listed`;
        return {
          passedOver: [{ path: file.path, reason: "shadowed", by: first.file.path, because, isNormal: true }],
          assumed: [`that ${kind}s of one name are listed once`],
        };
      }),
    ]),
  );
}
