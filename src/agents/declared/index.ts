import { oncePer } from "../../base/collections.ts";
import { child } from "../../files/paths.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { PassedOver } from "../../prompt/prompt.ts";
import { countTokens } from "../../tokens/count.ts";
import type { Agent, AgentContext, Outcome } from "../shared/agent.ts";
import { flagModel, wholeReads } from "../shared/documented.ts";
import { EDITOR_SERVER_SCHEMA } from "../shared/editor-servers.ts";
import { buildPrompt, type Loaded, merged } from "../shared/loaded.ts";
import { hasMarkAtRoot } from "../shared/marks.ts";
import { modeAssumptions } from "../shared/modes.ts";
import { jsonServerConfig } from "../shared/server-config.ts";
import { builtinSource } from "../shared/sources.ts";
import { versionAssumptions } from "../shared/versions.ts";
import type { Declaration, Lookup, Part, Start } from "./declaration.ts";
import { loadFiles, loadNested } from "./files.ts";
import { foldersHolding } from "./find-files.ts";
import { misplacedFiles } from "./misplaced.ts";
import { loadServers } from "./servers.ts";
import { loadSkills } from "./skills.ts";
import { given, shared } from "./start.ts";
import { listSubagents } from "./subagents.ts";

/** What the output says of an agent that was not recorded: once for the prompt, and with each loss. */
const UNRECORDED: Partial<Record<Declaration["known"]["basis"], { assumed: string; ofLimit: string }>> = {
  source: {
    assumed: "that it follows its source code (we have no recording)",
    ofLimit: "We know this limit from the agent's source code, and have not recorded it.",
  },
  docs: {
    assumed: "that it follows its docs (we have no recording)",
    ofLimit: "We know this limit from the agent's docs, and have not recorded it.",
  },
};

/** The lookups whose result depends on the start folder. */
const movingLookups = oncePer(({ parts }: Declaration): Lookup[] =>
  parts
    .flatMap((part) => ("files" in part ? [part.files] : "firstOf" in part ? part.firstOf : []))
    .flatMap(({ places }) => places.flatMap((place) => ("in" in place && place.in.includes("cwd") ? place : []))),
);

function loadPart(declaration: Declaration, part: Part, start: Start, earlier: readonly Loaded[]): Loaded {
  const unconfirmed = UNRECORDED[declaration.known.basis]?.ofLimit;
  if (typeof part === "function") return part(start, merged(earlier));
  if ("files" in part) return loadFiles(start, [part.files], unconfirmed);
  if ("firstOf" in part) return loadFiles(start, part.firstOf, unconfirmed);
  if ("skills" in part) return loadSkills(start, part.skills, unconfirmed);
  if ("servers" in part) return loadServers(start, part.servers);
  if ("subagents" in part)
    return shared(start, part, [], () => listSubagents(start, part.subagents, part.needsDescription));
  if ("misplaced" in part) return shared(start, part, [], () => misplacedFiles(start, part.misplaced));
  if ("nested" in part) {
    // An editor opens the whole repository, wherever we are asked to start it.
    const top = movingLookups(declaration).length ? start.cwd : start.context.tree.root;
    return loadNested(start, part.nested, unconfirmed, top);
  }
  const { builtin, tokens, ...layout } = part;
  const size = given(tokens, start);
  return { sources: size ? [builtinSource(builtin, size, layout)] : [] };
}

function assumptionsOf({ known: { basis, version }, modes }: Declaration, context: AgentContext): string[] {
  if (basis === "config") return [];
  const unrecorded = UNRECORDED[basis];
  return [
    ...(unrecorded ? [unrecorded.assumed] : versionAssumptions(context.version, version)),
    ...modeAssumptions(context.mode, modes),
  ];
}

const passedAsWarning = oncePer((passed: PassedOver): PassedOver => ({ maxSeverity: "warning", ...passed }));
const problemAsWarning = oncePer((problem: Problem): Problem => ({ maxSeverity: "warning", ...problem }));

function model(declaration: Declaration, start: Start): Outcome {
  const { agent, context, cwd } = start;
  const { known, assumed = [], notCounted, estimate = countTokens } = declaration;
  const parts: Loaded[] = [{ assumed: [...assumptionsOf(declaration, context), ...assumed], notCounted }];
  for (const part of declaration.parts) parts.push(loadPart(declaration, part, start, parts));
  const all = merged(parts);
  if (UNRECORDED[known.basis]) {
    all.passedOver = all.passedOver.map(passedAsWarning);
    all.problems = all.problems.map(problemAsWarning);
  }
  // A quirk may have modelled the agent's own cut of the files that it reads.
  const isModelled = (path?: string): boolean =>
    all.sources.some((each) => each.kind === "other" && each.path === path);
  const reads = wholeReads(context).filter(({ path }) => !isModelled(path));
  const settings = declaration.settings?.(start) ?? flagModel(context);
  const version = context.version ?? known.version;
  return buildPrompt({ agent, version, cwd, mode: context.mode, settings, estimate }, [all, { sources: reads }]);
}

/** Makes an agent from a description of it. */
export function declareAgent(declaration: Declaration): Agent {
  const { id, name, marks, homeMarks = [], program, ownFolders, contentFolders, parts } = declaration;
  const agent = { id, name };
  const lookups = movingLookups(declaration);
  const [servers] = parts.flatMap((part) => ("servers" in part ? part.servers : []));
  const serverFile = servers?.files.find((file) => file.in !== "home");
  const hasMarks = (context: AgentContext): boolean =>
    hasMarkAtRoot(context, marks) ||
    homeMarks.some((mark) => context.tree.exists(child(context.tree.home, mark.replace(/\/$/, ""))));
  return {
    ...agent,
    marks,
    program,
    ownFolders,
    contentFolders,
    detect: declaration.detect ?? hasMarks,
    startFolders:
      declaration.startFolders ?? (lookups.length ? (context) => foldersHolding(context, lookups) : undefined),
    serverSchema: servers ? (servers.schema ?? EDITOR_SERVER_SCHEMA) : declaration.serverSchema,
    serverConfig: serverFile
      ? jsonServerConfig(serverFile.path, [serverFile.key ?? "mcpServers"])
      : declaration.serverConfig,
    model: (context, cwd) => model(declaration, { agent, context, cwd }),
  };
}
