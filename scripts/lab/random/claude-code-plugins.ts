import type { Generator } from "../case.ts";
import type { Dice } from "./dice.ts";
import { type Files, markdown, type Repository, skills } from "./files.ts";

const STATE = "home/.claude/plugins";
const NAMES = ["kit", "deploy-tools", "Docs", "a11y", "review_bot", "zeta", "db"];
const ORIGINS = ["fetched", "fetched", "folder", "personal", "project", "session"] as const;
const IN_ROOT = ["$", "{CLAUDE_PLUGIN_ROOT}"].join("");
const FRONTMATTER = [
  "",
  "",
  "",
  "disable-model-invocation: true\n",
  "when_to_use: on a release\n",
  "tools: Read, Grep\n",
  "paths: src/**\n",
  "argument-hint: [file] [mode]\n",
  'title: "never closed\n',
];
const SLIPS = [
  { version: 2 },
  { name: "two words" },
  { commands: "cmds" },
  { agents: "./agents" },
  { name: undefined },
];

type Table = Record<string, unknown>;

interface Plugin {
  name: string;
  origin: (typeof ORIGINS)[number];
  root: string;
}

function rootOf(name: string, origin: Plugin["origin"]): string {
  return {
    fetched: `${STATE}/cache/fetched/${name}/1.0.0`,
    folder: `market/${name}`,
    personal: `home/.claude/skills/${name}`,
    project: `repo/.claude/skills/${name}`,
    session: `session/${name}`,
  }[origin];
}

/** Skills, commands and subagents, in their usual places and in others. No name is part of another. */
function listed(dice: Dice, { root }: Plugin, index: number): Files {
  const longest = dice.pick([150, 600, 1700]);
  const places = [
    ...Array<string>(dice.pick([0, 1, 3, 8])).fill("skills/%/SKILL.md"),
    ...dice.some(15, ["SKILL.md", "skills/group/%/SKILL.md", "skills/%.md", "commands/%/SKILL.md"]),
    ...dice.some(45, ["more/%/SKILL.md", "commands/%.md", "commands/git/%.md", "cmds/%.md"]),
    ...dice.some(45, ["agents/%.md", "agents/team/%.md", "crew/lead.md"]),
  ];
  return Object.fromEntries(
    places.map((place, position) => {
      const skill = `zq-${dice.pick(["b", "n", "Y"])}p${index}n${position}x`;
      const description = dice.chance(8) ? 0 : dice.between(30, longest);
      const odd = dice.pick(FRONTMATTER);
      // With broken YAML, a top skill is listed under its folder's name, by which a recording cannot find it.
      const frontmatter = place === "SKILL.md" && odd.startsWith("title") ? "" : odd;
      const content: Generator = { skill, description, frontmatter };
      return [`${root}/${place.replace("%", skill)}`, content];
    }),
  );
}

/** Adds a part that is written in its usual file, in a file that the manifest names, or in the manifest. */
function addConfig(dice: Dice, root: string, files: Files, manifest: Table, key: string, table: Table): void {
  const usual = key === "hooks" ? "hooks/hooks.json" : ".mcp.json";
  const file = dice.pick([usual, usual, `${key}.json`, undefined]);
  if (file) files[`${root}/${file}`] = JSON.stringify(dice.chance(80) ? { [key]: table } : table);
  if (file !== usual) manifest[key] = file ? `./${file}` : table;
}

function pluginFiles(dice: Dice, plugin: Plugin, index: number, all: readonly Plugin[]): Files {
  const { name, root, origin } = plugin;
  const files = listed(dice, plugin, index);
  const manifest: Table = {
    name,
    ...dice.settings(25, {
      skills: ["./more", ["./more/", "./gone"], "./skills", "./skills/group"],
      commands: ["./cmds", ["./commands", "./cmds"], []],
      agents: [["./crew/lead.md"]],
      author: ["me", { name: "lab" }],
    }),
    ...dice.settings(10, { dependencies: [[dice.pick(all).name], ["absent"]], defaultEnabled: [false] }),
    ...(dice.chance(10) && dice.pick(SLIPS)),
  };
  if (dice.chance(35)) {
    files[`${root}/notes.md`] = markdown(dice, dice.pick([4, 4, 220]));
    const hooks = [{ type: "command", command: dice.pick([`cat ${IN_ROOT}/notes.md`, `cat "${IN_ROOT}"/notes.md`]) }];
    const entry = { matcher: dice.pick([undefined, "startup|clear", "compact"]), hooks };
    addConfig(dice, root, files, manifest, "hooks", { [dice.pick(["SessionStart", "UserPromptSubmit"])]: [entry] });
  }
  if (dice.chance(30)) {
    files[`${root}/tools.json`] = { tools: dice.between(1, 5) };
    const server = { command: "node", args: ["/lab/mcp-stub.mjs", `${IN_ROOT}/tools.json`] };
    addConfig(dice, root, files, manifest, "mcpServers", { main: { ...server, alwaysLoad: dice.chance(40) } });
  }
  if (dice.chance(25)) {
    const opening = `---\nname: terse\nforce-for-plugin: ${dice.chance(40)}\n---\n`;
    files[`${root}/output-styles/style.md`] = [opening, { lines: 3 }];
  }
  if (dice.chance(8)) {
    files[`${root}/settings.json`] = JSON.stringify({ agent: "boss" });
    files[`${root}/agents/boss.md`] = ["---\nname: boss\ndescription: Leads\n---\n", { lines: 4 }];
  }
  if (origin === "personal" || origin === "project" || dice.chance(85))
    files[`${root}/.claude-plugin/plugin.json`] = (dice.chance(10) ? "\uFEFF" : "") + JSON.stringify(manifest, null, 2);
  return files;
}

/** What Claude Code keeps of two marketplaces: one that it fetched, and one in a folder. */
function marketplaces(dice: Dice, plugins: readonly Plugin[]): Files {
  const from = (origin: string): Plugin[] => plugins.filter((plugin) => plugin.origin === origin);
  const catalogue = (name: string): string => {
    const entries = from(name).map((plugin) => ({
      name: plugin.name,
      source: `./${plugin.name}`,
      ...dice.settings(15, { strict: [false], skills: [["./more"]], commands: [["./cmds"]] }),
    }));
    return JSON.stringify({ name, owner: { name: "lab" }, plugins: entries });
  };
  const known = (source: Table, folder: string): Table => ({
    source,
    installLocation: `{root}/${folder}`,
    lastUpdated: "2026-01-01T00:00:00.000Z",
  });
  const records = dice.some(90, from("fetched")).map(({ name, root }) => {
    const project = dice.pick([undefined, undefined, "{root}/repo", "{root}/other"]);
    const scope = project ? "project" : "user";
    return [`${name}@fetched`, [{ scope, projectPath: project, installPath: `{root}/${root}`, version: "1.0.0" }]];
  });
  return {
    [`${STATE}/known_marketplaces.json`]: JSON.stringify({
      fetched: known({ source: "git", url: "http://127.0.0.1:8900/fetched.git" }, `${STATE}/marketplaces/fetched`),
      folder: known({ source: "directory", path: "{root}/market" }, "market"),
    }),
    [`${STATE}/installed_plugins.json`]: JSON.stringify({ version: 2, plugins: Object.fromEntries(records) }),
    [`${STATE}/marketplaces/fetched/.claude-plugin/marketplace.json`]: catalogue("fetched"),
    "market/.claude-plugin/marketplace.json": catalogue("folder"),
  };
}

function settings(dice: Dice, plugins: readonly Plugin[], percent: number): string {
  const idOf = ({ name, origin }: Plugin): string =>
    `${name}@${origin === "session" ? "inline" : origin === "personal" || origin === "project" ? "skills-dir" : origin}`;
  const { name } = dice.pick(plugins);
  return JSON.stringify({
    enabledPlugins: Object.fromEntries(dice.some(percent, plugins).map((plugin) => [idOf(plugin), dice.chance(88)])),
    ...dice.settings(15, {
      model: ["claude-sonnet-4-6", "sonnet"],
      outputStyle: [`${name}:terse`, "terse"],
      permissions: [{ deny: [`mcp__plugin_${name}_main`, `Agent(${name}:boss)`] }],
      env: [{ SLASH_COMMAND_TOOL_CHAR_BUDGET: "9000" }],
    }),
  });
}

/** A user with plugins from every kind of place, some of them broken or switched off. */
export function claudeCodePlugins(dice: Dice): Repository {
  const plugins = ["base", ...dice.some(65, NAMES)].map((name): Plugin => {
    const origin = dice.pick(ORIGINS);
    return { name, origin, root: rootOf(name, origin) };
  });
  const files: Files = Object.assign(
    marketplaces(dice, plugins),
    ...plugins.map((plugin, index) => pluginFiles(dice, plugin, index, plugins)),
    dice.chance(50) ? skills(dice, ["repo/.claude/skills"], 24) : {},
  );
  files["home/.claude/settings.json"] = settings(dice, plugins.toReversed(), 90);
  for (const file of dice.some(50, ["settings.json", "settings.local.json"]))
    files[`repo/.claude/${file}`] = settings(dice, plugins, 35);
  files["home/.claude.json"] = JSON.stringify({
    projects: { "{root}/repo": { hasTrustDialogAccepted: dice.chance(65) } },
  });
  const named = plugins.filter(({ origin }) => origin === "session").map(({ root }) => `/case/${root}`);
  return { files, ...(named.length > 0 && { env: { CLAUDE_CODE_PLUGIN_DIRS: named.join(":") } }) };
}
