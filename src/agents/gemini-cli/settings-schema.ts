import type { ConfigNode } from "../../parse/node.ts";
import type { Problem } from "../../prompt/problem.ts";
import { allTyped, type ExpectedType, either, nodesAt, typeProblems } from "../shared/config-types.ts";
import { misnamedIn } from "../shared/misnamed-keys.ts";
import { GEMINI } from "./data.ts";

// From the source of the recorded version: the settings that bear on a request. The schema allows unknown keys.

/** A number or a switch may be quoted, and a variable is filled in before the check. */
const orQuoted = (type: ExpectedType, pattern: RegExp): ExpectedType =>
  either(type, {
    words: "",
    holds: ({ string }) => string !== undefined && (string.includes("$") || pattern.test(string)),
  });

const TYPES: Record<string, ExpectedType> = {
  ...allTyped(
    "object",
    "general model modelConfigs agents context tools mcp mcpServers security experimental skills hooks hooksConfig",
  ),
  ...allTyped("string", "model.name context.importFormat"),
  "context.fileName": either("strings", "string"),
  ...allTyped(
    "strings",
    `context.memoryBoundaryMarkers context.includeDirectories tools.core tools.allowed tools.exclude
     mcp.allowed mcp.excluded skills.disabled hooksConfig.disabled`,
  ),
  ...allTyped(
    orQuoted("boolean", /^(?:true|false)$/i),
    `context.includeDirectoryTree context.loadMemoryFromIncludeDirectories skills.enabled experimental.enableAgents
     hooksConfig.enabled security.folderTrust.enabled`,
  ),
  ...allTyped(
    orQuoted("number", /^\s*-?[\d.]+(?:e\d+)?\s*$/),
    "model.maxSessionTurns model.compressionThreshold tools.truncateToolOutputThreshold",
  ),
  ...allTyped("array", "modelConfigs.overrides modelConfigs.customOverrides"),
};

/** Older and other agents' names for top-level settings. */
const FOREIGN = {
  coreTools: "tools.core",
  allowedTools: "tools.allowed",
  excludeTools: "tools.exclude",
  allowMCPServers: "mcp.allowed",
  excludeMCPServers: "mcp.excluded",
  includeDirectories: "context.includeDirectories",
  includeDirectoryTree: "context.includeDirectoryTree",
  fileName: "context.fileName",
  fileFiltering: "context.fileFiltering",
  maxSessionTurns: "model.maxSessionTurns",
  compressionThreshold: "model.compressionThreshold",
  chatCompression: "model.compressionThreshold",
  servers: "mcpServers",
};

const FOREIGN_IN_SERVER = {
  environment: "env",
  serverUrl: "httpUrl",
  enabledTools: "includeTools",
  disabledTools: "excludeTools",
};

/** Gemini CLI warns of a value of the wrong type, and starts all the same. */
export function schemaProblems(settings: ConfigNode): Problem[] {
  const namesIn = (table: string): string[] =>
    Object.keys(TYPES).flatMap((key) => (key.startsWith(table) && key.slice(table.length).split(".")[0]) || []);
  const invalid = typeProblems(GEMINI, settings, TYPES, "discards").map(
    (problem): Problem => ({
      ...problem,
      message: (agents) => [`The value of ${problem.subject} is not valid for ${agents}`],
      maxSeverity: "warning",
    }),
  );
  const known = ["command", "args", "env", "cwd", "url", "httpUrl", "headers", "includeTools", "excludeTools"];
  return [
    ...invalid,
    ...misnamedIn(GEMINI, settings, { known: namesIn(""), foreign: FOREIGN }),
    ...["model", "context", "tools"].flatMap((key) => {
      const foreign = key === "context" ? { contextFileName: "fileName", fileNames: "fileName" } : undefined;
      return misnamedIn(GEMINI, settings.get(key), { known: namesIn(`${key}.`), foreign });
    }),
    ...nodesAt(settings, "mcpServers.*").flatMap((server) =>
      misnamedIn(GEMINI, server, { known, foreign: FOREIGN_IN_SERVER }),
    ),
  ];
}
