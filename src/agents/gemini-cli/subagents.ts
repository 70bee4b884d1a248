import { oncePer, unique } from "../../base/collections.ts";
import { hexDigest } from "../../base/hash.ts";
import { child, dirname } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { uncheckedBy } from "../../parse/bounds.ts";
import { frontmatterOf, parseFrontmatter } from "../../parse/frontmatter.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { Source } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import type { Loaded } from "../shared/loaded.ts";
import { merged } from "../shared/loaded.ts";
import { builtinSource, listedSource } from "../shared/sources.ts";
import type { GeminiConfig } from "./config.ts";
import { SIZES } from "./data.ts";
import type { Extension } from "./extensions.ts";
import { geminiHome, homeJson } from "./home.ts";
import { type Card, invalid, noFrontmatter } from "./skill-frontmatter.ts";
import { subagentFault } from "./subagent-schema.ts";
import { UNTRUSTED } from "./trust.ts";

/** Claude Code reads the same folder of a plugin, and needs the tools and keys that Gemini CLI refuses. */
const IN_A_COPY =
  "Claude Code reads this file too, so give the extension a folder of its own, and change the copy there.";

/** `breaksSchema`: the frontmatter is sound, but not as Gemini CLI wants it. */
type Dropped = Loaded & { breaksSchema?: true };

function inCopy({ passedOver = [] }: Dropped): Loaded {
  return { passedOver: passedOver.map((each) => ({ ...each, remedy: { text: `${IN_A_COPY} ${each.remedy?.text}` } })) };
}

function cardOf(file: TextFile, node: ConfigNode): Card | Dropped {
  const [name, description] = [node.get("name"), node.get("description")];
  if (!name?.string || !/^[a-z\d_-]+$/.test(name.string)) {
    return invalid(
      file,
      "it has no valid name",
      "Give it a name of lower-case letters, digits, - and _.",
      name?.place.line,
    );
  }
  if (!description?.string) return invalid(file, "it has no description", "Add a description to the frontmatter.");
  const fault = subagentFault(node);
  if (fault) return { ...invalid(file, fault.because, fault.fix, fault.node.place.line), breaksSchema: true };
  return { name: name.string, description: description.string, line: description.place.line };
}

/** Undefined for a remote agent, which describes itself over the network, and for a README. */
const readSubagent = oncePer((file: TextFile): Card | Dropped | undefined => {
  const source = frontmatterOf(file)?.source;
  if (source === undefined) return /\/readme\.md$/i.test(file.path) ? undefined : noFrontmatter(file);
  const { node, fault } = parseFrontmatter(file, source);
  if (fault) {
    const because = `its frontmatter is not valid YAML (${fault.message})`;
    return { ...invalid(file, because, "Correct the YAML.", fault.at.line), unchecked: uncheckedBy(fault) };
  }
  const isRemote = node.type === "array" || node.entries.some(([key]) => key.startsWith("agent_card"));
  return isRemote ? undefined : cardOf(file, node);
});

export function listSubagents(context: AgentContext, config: GeminiConfig, extensions: Extension[]): Loaded {
  const { tree } = context;
  if (config.get("experimental", "enableAgents")?.boolean === false) return {};
  const [user, project] = [child(geminiHome(context), "agents"), child(config.cwd, ".gemini/agents")];
  const acknowledged = homeJson(context, "acknowledgments/agents.json")?.get(config.cwd);
  const whyNot = (folder: string, file: TextFile, name: string): string | undefined => {
    if (config.get("agents", "overrides", name, "enabled")?.boolean === false) return "agents.overrides turns it off";
    if (folder !== project || folder === user) return undefined;
    if (!config.isTrusted) return UNTRUSTED;
    const isAcknowledged = acknowledged?.get(name)?.string === hexDigest("sha256", file.text);
    return isAcknowledged ? undefined : "a project's subagent waits for each user to acknowledge it";
  };

  const unlisted: Loaded[] = [];
  const byName = new Map<string, Source>();
  const plugins = new Map(extensions.map(({ folder, plugin }) => [child(folder, "agents"), plugin]));
  for (const folder of unique([project, user, ...plugins.keys()])) {
    const isClaudes = plugins.has(folder) && tree.isFolder(child(dirname(folder), ".claude-plugin"));
    const entries = tree.list(folder).filter(({ name, kind }) => kind === "file" && /^[^_].*\.md$/.test(name));
    for (const file of entries.flatMap(({ name }) => tree.read(child(folder, name)) ?? [])) {
      const card = readSubagent(file);
      if (!card || !("name" in card)) {
        if (card) unlisted.push(card.breaksSchema && isClaudes ? inCopy(card) : card);
        continue;
      }
      const { name, description, line } = card;
      const because = whyNot(folder, file, name);
      const entry = { name, line, text: `${name} ${description}`, descriptionChars: description.length };
      if (because) unlisted.push({ passedOver: [{ path: file.path, reason: "disabled", because, isNormal: true }] });
      else {
        const source = listedSource(file, { ...entry, kind: "subagent", wrapperTokens: SIZES.subagentEntry });
        byName.set(name, { ...source, plugin: plugins.get(folder) });
      }
    }
  }
  return merged([
    { sources: [builtinSource("built-in subagents", SIZES.subagentSection), ...byName.values()] },
    ...unlisted,
  ]);
}
