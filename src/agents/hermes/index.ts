import { basename, relative } from "../../files/paths.ts";
import type { Cap, FileGroup, Quirk, Start } from "../declared/declaration.ts";
import { declareAgent } from "../declared/index.ts";
import { unfollowedImports } from "../shared/unfollowed-imports.ts";
import { fileCap, loadConfig, settingsOf } from "./config.ts";
import {
  AGENTS_NAMES,
  CHARS_PER_TOKEN,
  CLAUDE_NAMES,
  CUT,
  NESTED_CAP,
  NOTICE,
  OWN_NAMES,
  SOURCE_VERSION,
} from "./data.ts";
import { scanBody, scanFile } from "./scan.ts";
import { SKILLS } from "./skills.ts";

const READ = { trims: true, foldsLineEnds: true, refuses: scanFile };
/** Each file comes under a heading with its path, which counts towards the cap. */
const HEADING = { tokens: 2, before: 5, label: (path: string, { cwd }: Start) => relative(cwd, path) };
const chainCap = (start: Start): Cap => ({ ...fileCap(start), cut: { ...CUT, between: 2 }, needsSeveralFiles: true });

const PROJECT_FILES: FileGroup[] = [
  {
    ...READ,
    places: [{ in: "cwd-to-git-root", names: [OWN_NAMES], isFirstOnly: true }],
    dropsFrontmatter: true,
    refuses: scanBody,
    wrapper: { ...HEADING, label: (path) => basename(path) },
    fileCap,
  },
  {
    ...READ,
    places: [{ in: "git-root-to-cwd", names: [AGENTS_NAMES] }],
    once: "text",
    wrapper: HEADING,
    fileCap,
    sharedCap: chainCap,
  },
  { ...READ, places: [{ in: "cwd", names: [CLAUDE_NAMES] }], wrapper: HEADING, fileCap },
  {
    ...READ,
    name: "Cursor's rules",
    isBorrowed: true,
    places: [
      { in: "cwd", names: [".cursorrules"] },
      { in: "cwd", ruleFolders: [".cursor/rules"], ending: ".mdc" },
    ],
    wrapper: { ...HEADING, after: 2 },
    sharedCap: fileCap,
  },
];

const imports: Quirk = ({ agent, context }, { sources }) => ({
  problems: unfollowedImports(context.tree, agent, sources),
});
const trust: Quirk = (_, { sources }) => ({
  assumed: sources.some(({ kind }) => kind === "skill") ? ["that the project's skills are trusted"] : [],
});

export const hermes = declareAgent({
  id: "hermes",
  name: "Hermes",
  known: { basis: "source", version: SOURCE_VERSION },
  marks: [...OWN_NAMES, ".hermes/"],
  ownFolders: [".hermes"],
  contentFolders: [".hermes/skills"],
  parts: [
    { files: { ...READ, refuses: undefined, places: [{ in: "home", names: [".hermes/SOUL.md"] }], fileCap } },
    { skills: SKILLS },
    trust,
    { firstOf: PROJECT_FILES },
    imports,
    loadConfig,
    {
      nested: {
        ...READ,
        places: [{ names: [[...AGENTS_NAMES, ...CLAUDE_NAMES, ".cursorrules"]] }],
        wrapper: { tokens: 12 },
        fileCap: { limit: NESTED_CAP, unit: "chars", cut: CUT, notice: NOTICE },
      },
    },
    {
      misplaced: {
        "hermes.md": ".hermes.md",
        ".hermes/HERMES.md": ".hermes.md",
        ".hermes/AGENTS.md": "AGENTS.md",
        ".hermes/rules/": ".hermes.md",
        ".hermes/mcp.json": "mcp_servers in ~/.hermes/config.yaml",
      },
    },
  ],
  settings: settingsOf,
  estimate: (text) => Math.ceil(text.length / CHARS_PER_TOKEN),
  notCounted: ["its own prompt, tools and bundled skills (size unknown)"],
});
