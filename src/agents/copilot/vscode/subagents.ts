import { count, number } from "../../../base/words.ts";
import { basename, child } from "../../../files/paths.ts";
import { type TextFile, topOf } from "../../../files/text-file.ts";
import { bodyOf } from "../../../parse/frontmatter.ts";
import type { Message, Problem } from "../../../prompt/problem.ts";
import type { AgentContext } from "../../shared/agent.ts";
import { bodySource, isCompanion } from "../../shared/editor-rules.ts";
import { loadOffer } from "../../shared/editor-skills.ts";
import { readAll } from "../../shared/file-lists.ts";
import { type Loaded, merged } from "../../shared/loaded.ts";
import { looseFields, uncheckedFields } from "../../shared/loose-fields.ts";
import { AGENTS_FOLDER, COPILOT, MAX_AGENT_CHARS, PROMPTS_FOLDER } from "../data.ts";

function filesIn({ tree }: AgentContext, name: string, ending: string): TextFile[] {
  const folder = child(tree.root, name);
  const paths = tree.list(folder).map((entry) => child(folder, entry.name));
  return readAll(
    tree,
    paths.filter((path) => path.endsWith(ending)),
  );
}

/** The docs give the limit but not what happens past it, so we claim no cut. */
function overlong(file: TextFile): Problem[] {
  const { length } = [...bodyOf(file).trim()];
  if (length <= MAX_AGENT_CHARS) return [];
  const message: Message = (agents) => [
    `This agent's prompt is longer than allowed by ${agents}`,
    `It has ${count(length, "character")}, and the documented limit is ${number(MAX_AGENT_CHARS)}.`,
  ];
  const remedy = { text: `Move ${count(length - MAX_AGENT_CHARS, "character")} into skills or files that it reads.` };
  return [{ kind: "invalid-config", agent: COPILOT, at: topOf(file.path), message, remedy }];
}

function loadAgent(context: AgentContext, file: TextFile): Loaded {
  const fields = looseFields(file);
  if (fields.get("target")?.text === "github-copilot") {
    return {
      passedOver: [{ path: file.path, reason: "disabled", because: "its target is not VS Code", isNormal: true }],
    };
  }
  const name = fields.get("name")?.text ?? basename(file.path).replace(/(?:\.agent)?\.md$/, "");
  // The CLI's profile reports a missing description.
  return loadOffer(COPILOT, context, { file, kind: "subagent", name, isNative: false });
}

export function listSubagents(context: AgentContext): Loaded {
  const files = filesIn(context, AGENTS_FOLDER, ".md").filter(
    (file) => looseFields(file).size || !isCompanion(file.path, []),
  );
  return merged([...files.map((file) => loadAgent(context, file)), { problems: files.flatMap(overlong) }]);
}

/** Prompt files cost nothing until the user calls one. */
export function listPrompts(context: AgentContext): Loaded {
  const files = filesIn(context, PROMPTS_FOLDER, ".prompt.md");
  const sources = files.map((file) => {
    const name = looseFields(file).get("name")?.text ?? basename(file.path, ".prompt.md");
    return { ...bodySource(context, file, { when: `you call /${name}` }), kind: "command" as const, name };
  });
  return { sources, unchecked: files.flatMap((file) => uncheckedFields(file)) };
}
