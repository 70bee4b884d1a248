import type { Unchecked } from "../base/limits.ts";
import { quote } from "../base/words.ts";
import { type Place, type TextFile, topOf } from "../files/text-file.ts";
import { uncheckedBy } from "../parse/bounds.ts";
import { jsonFaultWords, LENIENT_JSON, parseJson } from "../parse/json.ts";
import type { ConfigNode, SyntaxFault } from "../parse/node.ts";
import { checkSchema } from "../parse/schema-check.ts";
import type { Tool } from "../prompt/server.ts";
import { BUNDLE_VERSIONS } from "./bundle-versions.ts";
import { failureIn, hasToolsName, redirectFault } from "./failed-output.ts";
import { answerIn, asAnswer, kindByText, kindOf, type ManifestKind, mayBeManifest } from "./recognize.ts";
import { tokensOfList } from "./size.ts";
import { validatorOf } from "./validate.ts";

export interface ListedTool extends Tool {
  /** Its description, else the tool itself. */
  at: Place;
  nameAt: Place;
}

export interface ManifestTools {
  at: Place;
  tools: readonly ListedTool[];
  instructions?: string;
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
  unchecked?: readonly Unchecked[];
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
    _meta: tool.get("_meta")?.value as Tool["_meta"],
    nameAt: tool.nearest("name").place,
    at: tool.nearest("description").place,
  }));
  const instructions = answer.get("instructions")?.string;
  return { at: node.place, tools, instructions, tokens: tokensOfList({ tools, instructions }), notCounted };
}

type Content = Pick<Manifest, "faults" | "list" | "unchecked">;

function notValidated({ file }: ConfigNode, because: string): Content {
  return { faults: [], unchecked: [{ path: file.path, of: "format", because }] };
}

function readToolList(root: ConfigNode): Content {
  const answer = answerIn(root);
  const faults = checkSchema(validatorOf("tools-list"), answer);
  const cursor = answer.get("nextCursor");
  if (cursor?.string === undefined) return { faults, list: listIn(answer) };
  const message = "nextCursor shows that this is one page of several. Save them all with mcp snapshot -- COMMAND.";
  return { faults: [...faults, { at: cursor.place, message }], list: listIn(answer, "the pages after this one") };
}

function validateBundle(root: ConfigNode): Content {
  const written = root.get("manifest_version") ?? root.get("dxt_version");
  const version = BUNDLE_VERSIONS.find((known) => known === written?.string);
  if (version) return { faults: checkSchema(validatorOf(`mcpb-${version}`), root) };
  if (written?.string && /^\d+\.\d+$/.test(written.string)) {
    return notValidated(root, `we have no schema for its version, ${quote(written.string)}`);
  }
  const { key, place } = written ?? root;
  return { faults: [{ at: place, message: `${key[0]} must look like "0.3", with the quotes.` }] };
}

function readBundle(root: ConfigNode): Content {
  const vendors = root.get("_meta")?.entries ?? [];
  const [whole] = vendors.flatMap(([, vendor]) => vendor.get("static_responses", "tools/list") ?? []);
  const generated = root.get("tools_generated")?.boolean ? ", and the tools that it adds when it runs" : "";
  const list = (whole && listIn(whole)) ?? listIn(root, `the tools' input schemas${generated}`);
  return { ...validateBundle(root), list };
}

function readRegistryEntry(root: ConfigNode): Content {
  const [date = FIRST_CAMEL_CASE_SCHEMA] = root.get("$schema")?.string?.match(/\d{4}-\d\d-\d\d/) ?? [];
  if (date < FIRST_CAMEL_CASE_SCHEMA) {
    return notValidated(root, `its schema, ${date}, is older than the first that we know, ${FIRST_CAMEL_CASE_SCHEMA}`);
  }
  return { faults: checkSchema(validatorOf("server-json"), root) };
}

const READERS = { "tools-list": readToolList, mcpb: readBundle, "server-json": readRegistryEntry };

/** How a file came to be looked at. */
export interface Interest {
  /** The user gave its path. */
  isNamed: boolean;
  /** It is named, and a budget for MCP tools applies to it. */
  expectsTools: boolean;
  /** It is the only path named, and no agent reads it. */
  isSingledOut?(): boolean;
}

function readMarked(file: TextFile, { isNamed, expectsTools }: Interest): Manifest | undefined {
  const { path } = file;
  const kindAndRoot = (root: ConfigNode): [ManifestKind | undefined, ConfigNode] => {
    const kind = kindOf(root);
    const mayBeList = isNamed && (kind ?? "tools-list") === "tools-list";
    const answer = mayBeList && asAnswer(root, expectsTools && hasToolsName(file));
    return answer ? ["tools-list", answer] : [kind, root];
  };
  const { node, fault } = parseJson(file, { mode: "json", allowBom: true });
  if (node) {
    const [kind, root] = kindAndRoot(node);
    return kind && { path, kind, ...READERS[kind](root) };
  }
  const lenient = parseJson(file, LENIENT_JSON).node;
  const kind = lenient ? kindAndRoot(lenient)[0] : kindByText(file);
  const faults = [{ at: fault.at, message: `it is ${jsonFaultWords(fault)}.` }];
  return kind && { path, kind, faults, unchecked: uncheckedBy(fault) };
}

/** Undefined for a file that has no marks of an MCP manifest, nor of a failure to write one. */
export function readManifest(file: TextFile, interest: Interest): Manifest | undefined {
  const { path } = file;
  const failed = (message: string | undefined): Manifest | undefined =>
    message ? { path, kind: "tools-list", faults: [{ at: topOf(path), message }] } : undefined;
  const unusable = failed(redirectFault(file, interest.isNamed));
  if (interest.expectsTools)
    return unusable ?? readMarked(file, interest) ?? failed(failureIn(file, interest.isSingledOut));
  return unusable ?? (mayBeManifest(file) ? readMarked(file, interest) : undefined);
}
