import { isWithin } from "../../files/paths.ts";
import type { AgentContext } from "./agent.ts";
import type { Loaded } from "./loaded.ts";

/** Takes out the findings in plugins that the user only installed, since those are for their authors to mend. */
export function withoutOthersFaults(context: AgentContext, roots: readonly string[], loaded: Loaded): Loaded {
  if (context.installed || roots.length === 0) return loaded;
  const others = roots.filter((root) => !isWithin(root, context.tree.root) || context.tree.root === context.tree.home);
  const isOthers = (path: string): boolean => others.some((root) => isWithin(path, root));
  return {
    ...loaded,
    problems: loaded.problems?.filter(({ at }) => !isOthers(at.path)),
    passedOver: loaded.passedOver?.map((file) =>
      isOthers(file.path) ? { ...file, remedy: undefined, isNormal: true } : file,
    ),
  };
}
