import type { Dice } from "./dice.ts";
import { type Files, type Repository, skills } from "./files.ts";
import { contextFile, stubServer, subagents } from "./gemini-cli.ts";

const HOME = "home/.gemini/extensions";

function extension(dice: Dice, name: string, folder: string): Files {
  const manifest = {
    name: dice.chance(10) ? `${name}_x` : name,
    version: dice.chance(10) ? undefined : "1.0.0",
    ...dice.settings(35, {
      contextFileName: ["RULES.md", ["GEMINI.md", "RULES.md"], "gone.md"],
      excludeTools: [["glob"], ["run_shell_command(rm)", "list_directory"]],
      mcpServers: [{ [name]: { ...stubServer(`\${extensionPath}/own.tools.json`), trust: dice.chance(50) } }],
    }),
  };
  return {
    [`${folder}/gemini-extension.json`]: dice.pick(["", "", "", "", "", "", "// Ours.\n"]) + JSON.stringify(manifest),
    [`${folder}/own.tools.json`]: { tools: dice.between(1, 5) },
    ...contextFile(dice, `${folder}/GEMINI.md`),
    ...contextFile(dice, `${folder}/RULES.md`),
    ...subagents(dice, `${folder}/agents`, name),
  };
}

export function geminiCliWithExtensions(dice: Dice): Repository {
  const names = ["kit", ...dice.some(70, ["lint", "docs", "ops"])];
  const files: Files = {};
  const roots = ["repo/.gemini/skills"];
  for (const name of names) {
    const folder = dice.chance(25) ? `work/${name}` : `${HOME}/${name}`;
    if (!folder.startsWith(HOME)) {
      const link = { type: "link", source: `{root}/${folder}` };
      files[`${HOME}/${name}/.gemini-extension-install.json`] = JSON.stringify(link);
    }
    Object.assign(files, extension(dice, name, folder));
    roots.push(`${folder}/skills`);
  }
  const rules = [["!{root}/repo/*"], ["!{root}/*", "{root}/repo/*"], ["!{root}/other/*"]];
  const switches = Object.fromEntries(dice.some(35, names).map((name) => [name, { overrides: dice.pick(rules) }]));
  const settings = { context: { includeDirectoryTree: false }, mcp: { allowed: dice.some(50, names) } };
  return {
    files: {
      ...files,
      [`${HOME}/extension-enablement.json`]: JSON.stringify(switches),
      "home/.gemini/settings.json": JSON.stringify(settings),
      "home/.gemini/trustedFolders.json": '{"{root}/repo":"TRUST_FOLDER"}\n',
      ...contextFile(dice, "repo/GEMINI.md"),
      ...skills(dice, roots, 30),
    },
  };
}
