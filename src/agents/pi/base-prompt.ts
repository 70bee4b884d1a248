import { sum, unique } from "../../base/collections.ts";
import { child } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import type { Start } from "../declared/declaration.ts";
import { shared } from "../declared/start.ts";
import { readAll } from "../shared/file-lists.ts";
import type { Loaded } from "../shared/loaded.ts";
import { builtinSource, fileSource } from "../shared/sources.ts";
import { modelOf, piFolders, toolsOf } from "./config.ts";
import { GETS_PLACEHOLDER, SIZES, TOOLS } from "./data.ts";
import { serversOf } from "./servers.ts";

function toolSizes(start: Start): (readonly [definition: number, lines: number])[] {
  return unique([...toolsOf(start), ...serversOf(start).tools]).map((name) => TOOLS.get(name) ?? [0, 0]);
}

/** A cache breakpoint follows the last real tool. */
export function loadTools(start: Start): Loaded {
  const builtin = builtinSource("tools", SIZES.toolsFrame + sum(toolSizes(start), ([definition]) => definition));
  const { direct, ...servers } = serversOf(start);
  const tools = [builtin, ...direct];
  const hasPlaceholder = GETS_PLACEHOLDER.test(modelOf(start).value);
  const sources = [
    ...tools.map((source, index) => (index === direct.length ? { ...source, breakpoint: true } : source)),
    ...(hasPlaceholder ? [builtinSource("placeholder tool", SIZES.placeholderTool)] : []),
  ];
  return { ...servers, sources };
}

/** The project's file hides the personal one, even when it is empty. */
function ownFile(start: Start, name: string, wrapperTokens: number): Required<Pick<Loaded, "sources" | "passedOver">> {
  const { tree } = start.context;
  const paths = unique(piFolders(start)).map((folder) => child(folder, name));
  const [file, hidden] = readAll(tree, paths).reverse();
  const hiddenBy = ({ path }: TextFile, { path: by }: TextFile): PassedOver => {
    return { path, reason: "shadowed", by, because: `${tree.show(by)} is read in its place`, isNormal: true };
  };
  return {
    sources: file?.text ? [shared(start, ownFile, [file.path], () => fileSource(file, { wrapperTokens }))] : [],
    passedOver: file && hidden ? [hiddenBy(hidden, file)] : [],
  };
}

export function loadSystemPrompt(start: Start): Loaded {
  const { sources, passedOver } = ownFile(start, "SYSTEM.md", 0);
  const builtin = builtinSource("system prompt", SIZES.system + sum(toolSizes(start), ([, lines]) => lines));
  return { sources: sources.length ? sources : [builtin], passedOver };
}

export function loadAddendum(start: Start): Loaded {
  return ownFile(start, "APPEND_SYSTEM.md", SIZES.addendumTags);
}
