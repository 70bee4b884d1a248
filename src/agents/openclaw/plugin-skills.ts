import { basename, child, dirname } from "../../files/paths.ts";
import type { Installable } from "../../prompt/plugin.ts";
import type { AgentContext } from "../shared/agent.ts";
import { DEPTH, hasEarlyBuiltins, isEarly, USUAL_STATE } from "./skill-data.ts";
import type { SkillRoot } from "./skill-scan.ts";
import type { SkillInput } from "./skill-settings.ts";

/**
 * OpenClaw links each skill at the top of a plugin's folder into `plugin-skills`, and lists the link.
 * Of two folders with one name, the first gets the link. `state` is the state folder as the listing gives it.
 */
export function pluginRoots({ tree }: AgentContext, { plugins, version }: SkillInput, state: string): SkillRoot[] {
  const links = new Map<string, string>();
  return plugins.flatMap(({ plugin, skillFolders, origin, format }) =>
    skillFolders.map((path): SkillRoot => {
      const linkOf = (file: string): string | undefined => {
        const [folder, name] = [dirname(file), basename(dirname(file))];
        if (hasEarlyBuiltins(version) || tree.isLink(file) || ![folder, dirname(folder)].includes(path))
          return undefined;
        if (!links.has(name)) links.set(name, file);
        return links.get(name) === file ? `${state}/plugin-skills/${name}/SKILL.md` : undefined;
      };
      const usualDepth = basename(path) === "skills" ? DEPTH.usual : DEPTH.extraFolder;
      const installedAt = (file: string): string =>
        `${USUAL_STATE}/extensions/${plugin.name}${file.slice(plugin.root.length)}`;
      return {
        path,
        maxDepth: isEarly(version) || format === "portable" ? DEPTH.early : usualDepth,
        linkTargets: [],
        plugin,
        isThirdParty: origin === "state" || origin === "config",
        linkOf,
        installedAt: origin === "author" ? installedAt : undefined,
      };
    }),
  );
}

/** A pack's skills, as if each were copied among the user's own. */
export function packRoot({ name, root, skills = [] }: Installable): SkillRoot {
  return {
    path: root,
    maxDepth: DEPTH.usual,
    linkTargets: "anywhere",
    plugin: { name, root },
    files: skills.map((folder) => child(folder, "SKILL.md")),
    installedAt: (file) => `${USUAL_STATE}/skills/${dirname(file) === root ? name : basename(dirname(file))}/SKILL.md`,
  };
}
