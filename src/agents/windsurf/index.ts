import type { RuleFiles, Skills } from "../declared/declaration.ts";
import { declareAgent } from "../declared/index.ts";
import { SWITCHABLE, serverUrlLaunch } from "../declared/servers.ts";
import { describedSkill } from "../declared/skills.ts";
import { DOCS_VERSION } from "../shared/documented.ts";
import { looseFields } from "../shared/loose-fields.ts";
import { commonLaunch } from "../shared/mcp.ts";
import {
  ALWAYS_ON,
  FILE_BYTES,
  MCP_FILES,
  PERSONAL,
  PERSONAL_SKILL_FOLDERS,
  RULE_FOLDERS,
  SKILL_FOLDERS,
} from "./data.ts";

const RULES: RuleFiles = {
  ruleFolders: RULE_FOLDERS,
  ending: ".md",
  isDeep: true,
  triggers: { otherwise: "always", aliases: { agent: "model_decision" } },
};

const SKILLS: Skills = {
  roots: [
    { in: "root", paths: SKILL_FOLDERS },
    { in: "home", paths: PERSONAL_SKILL_FOLDERS },
  ],
  // The docs show one level, and do not say that deeper ones are missed.
  maxDepth: Number.POSITIVE_INFINITY,
  read: (file) =>
    looseFields(file).get("triggers")?.patterns.join() === "user"
      ? { path: file.path, reason: "disabled", because: "its triggers leave it for you to call", isNormal: true }
      : describedSkill(file),
};

export const windsurf = declareAgent({
  id: "windsurf",
  name: "Windsurf",
  known: { basis: "docs", version: DOCS_VERSION },
  // A bare .devin/ is no mark: DeepWiki and the hosted Devin keep files there too.
  marks: [
    ".windsurf/",
    ".windsurfrules",
    ...["rules/", "skills/", "agents/", "config.json", "mcp_config.json"].map((name) => `.devin/${name}`),
    ".devinignore",
    ".windsurfignore",
    ".codeiumignore",
  ],
  ownFolders: [".windsurf", ".devin"],
  contentFolders: [...RULE_FOLDERS, ".devin/skills", ".windsurf/skills"],
  parts: [
    {
      files: {
        places: [
          { in: "home", names: PERSONAL },
          { in: "root", names: ALWAYS_ON },
          { in: "root", ...RULES },
        ],
        once: "text",
        fileCap: {
          limit: FILE_BYTES,
          unit: "bytes",
          cut: { keeps: "head" },
          sparesOnDemand: true,
          unconfirmed: "We know this limit from logs that its users have published, and have not recorded it.",
        },
      },
    },
    { skills: SKILLS },
    { subagents: [".devin/agents", ".agents/agents"] },
    {
      servers: {
        ...SWITCHABLE,
        files: MCP_FILES.map((path) => ({ in: "root", path })),
        launch: (entry) => commonLaunch(entry) ?? serverUrlLaunch(entry),
      },
    },
    { nested: { places: [{ names: ALWAYS_ON }, RULES], once: "text" } },
    {
      misplaced: {
        ".windsurfrules.md": ".devin/rules/",
        ".windsurf/rules": ".devin/rules/NAME.md",
        ".windsurf/rules.md": ".devin/rules/",
        ".windsurf/rule/": ".devin/rules/",
        ".devin/rules.md": ".devin/rules/",
        ".devin/mcp.json": MCP_FILES[0],
        ".windsurf/mcp.json": MCP_FILES[0],
      },
    },
  ],
  assumed: ["Devin Local, its current agent"],
  notCounted: ["its own prompt and tools (size unknown)"],
});
