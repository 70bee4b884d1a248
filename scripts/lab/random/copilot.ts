import type { Dice } from "./dice.ts";
import { type Files, instructionFile, markdown, nestedFolders, type Repository, skills } from "./files.ts";

const NAMES = [".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "GEMINI.md"];
const SCOPES = [
  "",
  'applyTo: "**"',
  "applyTo: **/*.ts",
  "applyTo: '*.ts, docs/**'",
  'applyTo: ["**/*.py"]',
  "paths:\n  - lib/**",
  "description: Notes",
  "excludeAgent: cloud-agent",
];
const IMPORTS = ["@notes.md\n", "See @./notes.md.\n", "`@notes.md`\n", "@../notes.md\n", "@AGENTS.md\n"];
const MODELS = ["claude-opus-5.5", "claude-haiku-4.5", "gpt-6-sol", "gpt-5.5", "local-coder"];

function instructions(dice: Dice, folder: string): Files {
  const files: Files = { [`${folder}/notes.md`]: markdown(dice) };
  for (const name of dice.some(45, NAMES)) {
    const content = markdown(dice, undefined, dice.chance(35) ? dice.pick(IMPORTS) : "");
    Object.assign(files, instructionFile(dice, `${folder}/${name}`, content));
  }
  const rules = [
    ".github/instructions/a.instructions.md",
    ".github/instructions/x/b.instructions.md",
    ".claude/rules/c.md",
  ];
  for (const name of dice.some(40, [...rules, ".github/instructions/d.md"])) {
    const scope = dice.pick(SCOPES);
    files[`${folder}/${name}`] = markdown(dice, undefined, scope && `---\n${scope}\n---\n`);
  }
  for (const [index, name] of dice.some(25, [".github/agents", ".claude/agents"]).entries()) {
    const extra = dice.pick(["", "tools: [view]\n", "infer: false\n", "tools: 3\n"]);
    files[`${folder}/${name}/helper${index}.md`] =
      `---\ndescription: >\n${"  Checks a change.\n".repeat(dice.between(1, 80))}${extra}---\nCheck.\n`;
  }
  return files;
}

function server(dice: Dice, config: string, name: string): Files {
  const entry = { command: "node", args: ["/lab/mcp-stub.mjs", `{root}/${name}.json`] };
  const mcpServers = { [name]: { ...entry, ...dice.settings(20, { deferTools: ["never"], tools: [["*"], []] }) } };
  return { [config]: JSON.stringify({ mcpServers }), [`${name}.json`]: { tools: dice.pick([2, 7, 13, 14, 40]) } };
}

export function copilotRepository(dice: Dice): Repository {
  const folders = nestedFolders(dice);
  const deepest = `${folders.at(-1)}/main.ts`;
  const roots = folders.flatMap((folder) =>
    [".github", ".agents", ".claude"].map((name) => `${folder}/${name}/skills`),
  );
  const files: Files = Object.assign(
    { [deepest]: "export {};\n" },
    ...folders.map((folder) => instructions(dice, folder)),
    dice.chance(30) && instructionFile(dice, "home/.copilot/copilot-instructions.md"),
    dice.chance(30) && server(dice, "home/.copilot/mcp-config.json", "mine"),
    dice.chance(40) && server(dice, `${dice.pick(folders)}/${dice.pick([".mcp.json", ".github/mcp.json"])}`, "ours"),
    dice.chance(60) && { "home/.copilot/config.json": '{"trustedFolders":["{root}/repo"]}' },
    skills(
      dice,
      ["repo/.github/skills", ...dice.some(30, [...roots, "home/.copilot/skills", "home/.agents/skills"])],
      90,
    ),
  );
  return {
    cwd: dice.pick(folders),
    git: dice.pick([["repo"], ["repo"], ["repo"], ["repo"], []]),
    env: dice.settings(25, { COPILOT_MODEL: MODELS, SKILL_CHAR_BUDGET: ["2000", "40000"] }) as Record<string, string>,
    reads: dice.chance(50) ? [deepest] : undefined,
    files,
  };
}
