import { child } from "../../files/paths.ts";
import { LENIENT_JSON, parseJson } from "../../parse/json.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import type { AgentContext } from "./agent.ts";

/** A JSON file that people put in an agent's folder, where the agent does not look for it. */
export interface Misplaced {
  names: readonly string[];
  /** One of these at its top shows what it is meant to be. */
  keys: readonly string[];
  because: string;
  remedy: string;
}

export function misplacedFiles(
  { tree, isOwn }: AgentContext,
  folder: string,
  kinds: readonly Misplaced[],
): PassedOver[] {
  return kinds.flatMap(({ names, keys, because, remedy }) =>
    names.flatMap((name): PassedOver[] => {
      const file = tree.read(child(folder, name));
      const node = file && isOwn(file.path) ? parseJson(file, LENIENT_JSON).node : undefined;
      if (!file || !keys.some((key) => node?.get(key))) return [];
      return [
        {
          path: file.path,
          reason: "wrong-place",
          because,
          remedy: { text: remedy },
          isMeantForThisAgent: true,
          maxSeverity: "warning",
        },
      ];
    }),
  );
}
