import { delimiter } from "node:path";
import type { Unchecked } from "../../base/limits.ts";
import { dirname, isWithin, resolve, resolveWritten } from "../../files/paths.ts";
import type { TextFile } from "../../files/text-file.ts";
import { uncheckedBy } from "../../parse/bounds.ts";
import { JSON5, parseJson } from "../../parse/json.ts";
import { type ConfigNode, mergeLayers } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { AgentContext } from "../shared/agent.ts";
import { tooManyImports } from "../shared/import-bounds.ts";
import { syntaxProblem } from "../shared/problems.ts";
import { fatalProblem } from "./config-checks.ts";
import { MAX_FILE_BYTES, OPENCLAW } from "./data.ts";
import { isYaml, yamlProblem } from "./yaml-config.ts";

const INCLUDE = "$include";
const MAX_DEPTH = 10;

/** Reads a config with all that it includes. What cannot be included is a problem, and is left out. */
export class IncludeReader {
  readonly problems: Problem[] = [];
  readonly unchecked: Unchecked[] = [];
  /** Whether some included file is out of our view. */
  isPartial = false;
  readonly #context: AgentContext;
  readonly #roots: string[];
  /** A repository may lack files and variables that the machine which runs OpenClaw has. */
  readonly #doubt: Problem["maxSeverity"];
  #included = 0;
  #characters = 0;

  constructor(context: AgentContext, folder: string, isLive: boolean) {
    const { env, tree } = context;
    const extra = env.OPENCLAW_INCLUDE_ROOTS?.split(delimiter).filter(Boolean) ?? [];
    const roots = [folder, ...extra.map((root) => resolveWritten(root, folder, tree.home))];
    this.#context = context;
    this.#roots = roots.flatMap((root) => [root, tree.realPath(root) ?? root]);
    this.#doubt = isLive ? undefined : "warning";
  }

  read(file: TextFile, parents: readonly string[] = []): ConfigNode | undefined {
    const { node, fault } = parseJson(file, JSON5);
    this.unchecked.push(...uncheckedBy(fault));
    if (fault?.isOurLimit) this.isPartial = true;
    else if (fault)
      this.problems.push(isYaml(file) ? yamlProblem(file, true) : syntaxProblem(OPENCLAW, fault, "JSON5", "stops"));
    return node && this.#expand(node, [...parents, file.path]);
  }

  #expand(node: ConfigNode, chain: readonly string[]): ConfigNode {
    if (node.type === "array") return node.with(node.items.map((item) => this.#expand(item, chain)));
    if (node.type !== "object") return node;
    const siblings = node.without(INCLUDE).entries;
    const own = node.with(new Map(siblings.map(([key, value]) => [key, this.#expand(value, chain)])));
    const directive = node.get(INCLUDE);
    if (!directive) return own;
    const layers = (directive.type === "array" ? directive.items : [directive]).map((item) =>
      this.#include(item, chain),
    );
    const included = mergeLayers(layers, "concatenate");
    if (!included || siblings.length === 0) return included ?? own;
    if (included.type === "object") return included.merge(own, "concatenate");
    this.#refuse(
      directive,
      "with keys beside it that brings in no object",
      "Include an object, or remove the keys beside it.",
    );
    return own;
  }

  #include(item: ConfigNode, chain: readonly string[]): ConfigNode | undefined {
    const { tree } = this.#context;
    if (!item.string) return this.#refuse(item, "that is not a path", "Make it a path, or a list of paths.");
    const path = resolve(dirname(item.file.path), item.string);
    if (![path, tree.realPath(path) ?? path].every((each) => this.#roots.some((root) => isWithin(each, root)))) {
      const help = "Move the file into the config's folder, or add its own folder to OPENCLAW_INCLUDE_ROOTS.";
      return this.#refuse(item, "from outside the config's folder", help, this.#doubt);
    }
    if (chain.includes(path))
      return this.#refuse(item, "that goes round in a loop", `Remove it: ${tree.show(path)} is already being read.`);
    if (chain.length > MAX_DEPTH)
      return this.#refuse(item, `more than ${MAX_DEPTH} files deep`, "Include this file from one nearer the top.");
    const top = tree.read(chain[0] ?? path) ?? item.file;
    const excess = tooManyImports(top, ++this.#included, this.#characters);
    if (excess) this.unchecked.push(excess);
    const file = excess ? undefined : tree.read(path);
    if (!file) {
      this.isPartial = true;
      if (tree.isFile(path) || tree.refused.has(path) || !tree.mayLookAt(path)) return undefined;
      return this.#refuse(item, "of a missing file", `Create ${tree.show(path)}, or correct the path.`, this.#doubt);
    }
    if (file.bytes.length > MAX_FILE_BYTES) return this.#refuse(item, "of a file over 2 MiB", "Split that file.");
    this.#characters += file.text.length;
    return this.read(file, chain);
  }

  #refuse(node: ConfigNode, what: string, text: string, maxSeverity?: Problem["maxSeverity"]): undefined {
    this.problems.push({ ...fatalProblem(node, `An ${INCLUDE} ${what}`, { text }), maxSeverity });
  }
}
