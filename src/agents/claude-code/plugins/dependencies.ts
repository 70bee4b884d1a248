import { quote } from "../../../base/words.ts";
import type { ConfigNode } from "../../../parse/node.ts";
import type { Problem } from "../../../prompt/problem.ts";
import { losesAt } from "./manifest.ts";
import { entryNamed } from "./marketplace.ts";
import { type ClaudePlugin, declared } from "./plugin.ts";

interface Dependency {
  name: string;
  /** Absent for one from the plugin's own marketplace. */
  marketplace?: string;
  node: ConfigNode;
}

function dependenciesOf(plugin: ClaudePlugin): Dependency[] {
  return declared(plugin, "dependencies").map((node) => {
    const [name = "", after = ""] = (node.string ?? node.get("name")?.string ?? "").split("@");
    // What follows the @ can also be a range of versions.
    return { name, node, marketplace: node.get("marketplace")?.string ?? /^[a-z].*/i.exec(after)?.[0] };
  });
}

const lacks = ({ name, node }: Dependency, state: string, text: string): Problem =>
  losesAt(node, `The dependency ${quote(name)}, which ${state},`, text);

/** Takes plugins by id. One that needs a dropped plugin is dropped too. */
export function withDependencies(byId: ReadonlyMap<string, ClaudePlugin>): {
  plugins: ClaudePlugin[];
  problems: Problem[];
} {
  const left = new Map(byId);
  const problems: Problem[] = [];
  const isLoaded = ({ name, marketplace }: Dependency, own: string | undefined): boolean =>
    left.has(`${name}@${marketplace ?? own}`) ||
    left.has(`${name}@inline`) ||
    (!marketplace &&
      (own === "inline" || own === "skills-dir") &&
      [...left.keys()].some((id) => id.startsWith(`${name}@`)));
  for (let before = -1; before !== left.size; ) {
    before = left.size;
    for (const [id, plugin] of left) {
      const missing = dependenciesOf(plugin).find((each) => !isLoaded(each, id.split("@").at(-1)));
      if (!missing) continue;
      left.delete(id);
      problems.push(lacks(missing, "is not loaded", "Install that plugin and switch it on."));
    }
  }
  return { plugins: [...left.values()], problems };
}

/** Installing a plugin installs its dependencies, so only one that its own marketplace lacks is known to be missing. */
export function unlistedDependencies(plugin: ClaudePlugin): Problem[] {
  const { entry } = plugin;
  return dependenciesOf(plugin)
    .filter(({ name, marketplace }) => entry && !marketplace && !entryNamed(entry.file, name))
    .map((each) => lacks(each, "its marketplace does not list", "Add it there, or write it as NAME@MARKETPLACE."));
}
