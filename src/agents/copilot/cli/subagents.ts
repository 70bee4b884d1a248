import { compareText, oncePer } from "../../../base/collections.ts";
import { basename, child, relative } from "../../../files/paths.ts";
import type { TextFile } from "../../../files/text-file.ts";
import { frontmatterOf } from "../../../parse/frontmatter.ts";
import type { Plugin } from "../../../prompt/plugin.ts";
import { countTokens } from "../../../tokens/count.ts";
import type { AgentContext } from "../../shared/agent.ts";
import { isCompanion } from "../../shared/editor-rules.ts";
import { readAll } from "../../shared/file-lists.ts";
import { type Loaded, merged } from "../../shared/loaded.ts";
import { builtinSource, listedSource } from "../../shared/sources.ts";
import { AGENTS_FOLDER } from "../data.ts";
import { SIZES } from "./data.ts";
import { filesEndingIn } from "./folders.ts";
import { type Checked, checkFrontmatter, type FieldTypes, refused } from "./frontmatter.ts";
import type { PluginParts } from "./plugin-parts.ts";
import { type Start, shared } from "./start.ts";

const FIELDS: FieldTypes = {
  description: "text",
  tools: "names",
  "mcp-servers": "table",
  "disable-model-invocation": "boolean",
};

interface Found {
  file: TextFile;
  /** From the file's path. The first file with an id hides the others. */
  id: string;
  /** False in a subfolder, where people also keep pages for their agents to read. */
  isAtTop: boolean;
  plugin?: Plugin;
}

const idOf = (path: string): string => path.replace(/(?:\.agent)?\.md$/, "").replaceAll("/", "--");

const readAgent = oncePer((file: TextFile): Checked => {
  const checked = checkFrontmatter(file, FIELDS);
  if (!checked.fields || checked.fields.get("description")) return checked;
  return { refusal: { because: "it has no description", advice: "Add a description to the frontmatter." } };
});

function loadAgent(context: AgentContext, { file, id, isAtTop, plugin }: Found, taken: Map<string, string>): Loaded {
  const { path } = file;
  const { fields, refusal, ...unread } = readAgent(file);
  const isPage = isAtTop ? !frontmatterOf(file) && isCompanion(path, []) : !path.endsWith(".agent.md");
  if (refusal && isPage) return { passedOver: [{ path, reason: "invalid", because: refusal.because, isNormal: true }] };
  if (!fields) return refusal ? refused(context, file, refusal, plugin) : unread;
  const by = taken.get(id);
  if (by) {
    const because = `${context.tree.show(by)} has the same name`;
    return { passedOver: [{ path, reason: "shadowed", by, because, isNormal: true }] };
  }
  taken.set(id, path);
  if (fields.get("disable-model-invocation")?.boolean || fields.get("infer")?.boolean === false) {
    const because = "its frontmatter leaves it for you to call";
    return { passedOver: [{ path, reason: "disabled", because, isNormal: true }] };
  }
  const name = plugin ? id : (fields.get("name")?.string ?? id);
  const described = fields.get("description");
  const description = described?.string?.trim() ?? "";
  const source = listedSource(file, {
    kind: "subagent",
    name,
    text: `- **${name}**: ${description}`,
    // The name comes again among the values that the tool accepts.
    wrapperTokens: countTokens(`,"${name}`) + 2,
    descriptionChars: description.length,
    line: described?.place.line,
  });
  return { sources: [{ ...source, plugin }] };
}

/** They are listed in the description of its task tool, with no cap. */
export function listSubagents({ context, home, parents }: Start, plugins: readonly PluginParts[]): Loaded {
  const { tree } = context;
  const folders = [
    child(home, "agents"),
    ...[AGENTS_FOLDER, ".claude/agents"].flatMap((name) => parents.map((folder) => child(folder, name))),
  ].filter((folder) => tree.isFolder(folder));
  return shared(context, ["subagents", ...folders, ...plugins.map(({ plugin }) => plugin.root)], () => {
    const own = folders.flatMap((folder) =>
      filesEndingIn(tree, folder, ".md").map((file): Found => {
        const path = relative(folder, file.path);
        return { file, id: idOf(path), isAtTop: !path.includes("/") };
      }),
    );
    const brought = plugins.flatMap(({ plugin, agents }) =>
      readAll(tree, agents).map(
        (file): Found => ({ file, id: `${plugin.name}:${idOf(basename(file.path))}`, isAtTop: true, plugin }),
      ),
    );
    const taken = new Map<string, string>();
    const { sources, ...rest } = merged([...own, ...brought].map((found) => loadAgent(context, found, taken)));
    const header = sources.length ? [builtinSource("header of subagents", SIZES.subagentsHeader)] : [];
    return { ...rest, sources: [...header, ...sources.toSorted((a, b) => compareText(a.name ?? "", b.name ?? ""))] };
  });
}
