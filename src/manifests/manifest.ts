import { type Place, type TextFile, topOf } from "../files/text-file.ts";
import { LENIENT_JSON, parseJson } from "../parse/json.ts";
import type { ConfigNode, SyntaxFault } from "../parse/node.ts";
import { checkSchema } from "../parse/schema-check.ts";
import type { Tool } from "../prompt/server.ts";
import { answerIn, kindByText, kindOf, type ManifestKind, mayBeManifest, redirectFault } from "./recognize.ts";
import { tokensOfList } from "./size.ts";
import { validatorOf } from "./validate.ts";

export interface ListedTool extends Tool {
  /** Its description, else the tool itself. */
  at: Place;
}

export interface ManifestTools {
  at: Place;
  tools: readonly ListedTool[];
  tokens: number;
  /** What the count leaves out, if anything. */
  notCounted?: string;
}

/** A file that describes one MCP server. */
export interface Manifest {
  path: string;
  kind: ManifestKind;
  /** Each message is a sentence with a small first letter. */
  faults: SyntaxFault[];
  /** Absent where the file lists no tools. */
  list?: ManifestTools;
}

/** Before this schema, a server.json had other keys. */
const FIRST_CAMEL_CASE_SCHEMA = "2025-09-16";

function listIn(answer: ConfigNode, notCounted?: string): ManifestTools | undefined {
  const node = answer.get("tools");
  if (node?.type !== "array") return undefined;
  const tools = node.items.map((tool) => ({
    name: tool.get("name")?.string ?? "",
    description: tool.get("description")?.string,
    inputSchema: tool.get("inputSchema")?.value as Tool["inputSchema"],
    at: tool.nearest("description").place,
  }));
  const tokens = tokensOfList({ tools, instructions: answer.get("instructions")?.string });
  return { at: node.place, tools, tokens, notCounted };
}

type Content = Pick<Manifest, "faults" | "list">;

function readToolList(root: ConfigNode): Content {
  const answer = answerIn(root);
  const faults = checkSchema(validatorOf("tools-list"), answer);
  const cursor = answer.get("nextCursor");
  if (cursor?.string === undefined) return { faults, list: listIn(answer) };
  const message = "nextCursor shows that this is one page of several. Save them all with mcp snapshot -- COMMAND.";
  return { faults: [...faults, { at: cursor.place, message }], list: listIn(answer, "the pages after this one") };
}

function readBundle(root: ConfigNode): Content {
  const vendors = root.get("_meta")?.entries ?? [];
  const [whole] = vendors.flatMap(([, vendor]) => vendor.get("static_responses", "tools/list") ?? []);
  const generated = root.get("tools_generated")?.boolean ? ", and the tools that it adds when it runs" : "";
  const list = (whole && listIn(whole)) ?? listIn(root, `the tools' input schemas${generated}`);
  return { faults: checkSchema(validatorOf("mcpb"), root), list };
}

function readRegistryEntry(root: ConfigNode): Content {
  const [date = FIRST_CAMEL_CASE_SCHEMA] = root.get("$schema")?.string?.match(/\d{4}-\d\d-\d\d/) ?? [];
  return { faults: date < FIRST_CAMEL_CASE_SCHEMA ? [] : checkSchema(validatorOf("server-json"), root) };
}

const READERS = { "tools-list": readToolList, mcpb: readBundle, "server-json": readRegistryEntry };

/** Undefined for a file without the marks of an MCP manifest. */
export function readManifest(file: TextFile, isNamed = false): Manifest | undefined {
  const { path } = file;
  const message = redirectFault(file, isNamed);
  if (message) return { path, kind: "tools-list", faults: [{ at: topOf(path), message }] };
  if (!mayBeManifest(file)) return undefined;
  const { node, fault } = parseJson(file, { mode: "json", allowBom: true });
  if (node) {
    const kind = kindOf(node);
    return kind && { path, kind, ...READERS[kind](node) };
  }
  const lenient = parseJson(file, LENIENT_JSON).node;
  const kind = lenient ? kindOf(lenient) : kindByText(file);
  return kind && { path, kind, faults: [{ at: fault.at, message: `it is not valid JSON: ${fault.message}.` }] };
}
