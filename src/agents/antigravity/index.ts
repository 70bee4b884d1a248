import type { FileGroup, RuleFiles } from "../declared/declaration.ts";
import { declareAgent } from "../declared/index.ts";
import { DOCS_VERSION } from "../shared/documented.ts";
import {
  ALWAYS_ON,
  ALWAYS_ON_TOKENS,
  FILE_BYTES,
  MCP_FILE,
  PERSONAL,
  PERSONAL_SKILL_FOLDERS,
  RULE_FOLDERS,
  RULE_INDEX,
  SKILL_FOLDERS,
} from "./data.ts";
import { includesOf } from "./includes.ts";
import { SERVERS } from "./mcp.ts";

const RULES: RuleFiles = {
  ruleFolders: RULE_FOLDERS,
  ending: ".md",
  triggers: { otherwise: "dropped" },
  index: RULE_INDEX,
};

const READ: Omit<FileGroup, "places"> = {
  once: "text",
  inlines: includesOf,
  fileCap: { limit: FILE_BYTES, unit: "bytes", cut: { keeps: "head-lines" } },
};

export const antigravity = declareAgent({
  id: "antigravity",
  name: "Antigravity",
  known: { basis: "docs", version: DOCS_VERSION },
  // GEMINI.md, .agents/skills and a bare .agent/ are no marks: other agents use them too.
  marks: [
    ".agents/rules/",
    ".agents/workflows/",
    MCP_FILE,
    ".agents/hooks.json",
    ".agent/rules/",
    ".agent/workflows/",
    ".antigravityignore",
  ],
  ownFolders: [".agents", ".agent"],
  contentFolders: [...RULE_FOLDERS, ...SKILL_FOLDERS],
  parts: [
    {
      files: {
        ...READ,
        name: "always-on files",
        places: [
          { in: "home", names: PERSONAL },
          { in: "root", names: ALWAYS_ON },
          { in: "root", ...RULES },
        ],
        sharedCap: {
          limit: ALWAYS_ON_TOKENS,
          unit: "tokens",
          cut: { keeps: "smallest-files" },
          unconfirmed: "By its docs, the model gets only the path of the largest files. We have not recorded that.",
        },
      },
    },
    {
      skills: {
        roots: [
          { in: "root", paths: SKILL_FOLDERS },
          { in: "home", paths: PERSONAL_SKILL_FOLDERS },
        ],
        // The docs show one level, and do not say that deeper ones are missed.
        maxDepth: Number.POSITIVE_INFINITY,
      },
    },
    { subagents: [".agents/agents"], needsDescription: true },
    { servers: SERVERS },
    { nested: { ...READ, places: [{ names: ALWAYS_ON }, RULES] } },
    {
      misplaced: {
        ".antigravityrules": "AGENTS.md",
        ".antigravity/rules.md": "AGENTS.md",
        ".antigravity/rules/": ".agents/rules/",
        ".agents/rule/": ".agents/rules/",
        ".antigravity/mcp.json": MCP_FILE,
        ".antigravity/mcp_config.json": MCP_FILE,
      },
    },
  ],
  notCounted: ["its own prompt and tools (size unknown)"],
});
