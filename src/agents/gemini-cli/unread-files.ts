import { shellWord } from "../../base/words.ts";
import { child, dirname } from "../../files/paths.ts";
import { topOf } from "../../files/text-file.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { PassedOver, Source } from "../../prompt/prompt.ts";
import type { AgentContext } from "../shared/agent.ts";
import { type Misplaced, misplacedFiles } from "../shared/misplaced-files.ts";
import { type GeminiConfig, projectSettingsPath } from "./config.ts";
import { CONTEXT_FILE, EXTENSION_MANIFEST, GEMINI } from "./data.ts";
import { isCliFolder } from "./detect.ts";
import { geminiHome } from "./home.ts";
import { type Instructions, projectPaths } from "./instructions.ts";
import { skillPathsIn } from "./skills.ts";
import { UNTRUSTED } from "./trust.ts";

const MISPLACED: Misplaced[] = [
  {
    names: ["mcp.json", ".mcp.json", "config.json", "settings.local.json", "hooks.json"],
    keys: ["mcpServers", "context", "hooks"],
    because: "a project's settings, servers and hooks are read from settings.json alone",
    remedy: "Move its keys into .gemini/settings.json.",
  },
];

/** Instruction files that one might expect in the request. */
export function unreadFiles(
  context: AgentContext,
  config: GeminiConfig,
  { project }: Instructions,
  sources: readonly Source[],
): PassedOver[] {
  const { tree } = context;
  const { cwd } = config;
  if (!config.isTrusted) {
    const paths = projectPaths(context, config).filter((path) => tree.isFile(path));
    return paths.map((path) => ({ path, reason: "disabled", because: UNTRUSTED, isNormal: true }));
  }
  const isUnread = (path: string): boolean => {
    const text = tree.read(path)?.text.trim();
    return Boolean(text) && !sources.some(({ file, kind }) => kind === "instructions" && file?.text.trim() === text);
  };
  const found: PassedOver[] = [];
  const hidden = child(cwd, `.gemini/${CONTEXT_FILE}`);
  if (isUnread(hidden)) {
    found.push({
      path: hidden,
      reason: "wrong-place",
      because: `${CONTEXT_FILE} is looked for beside a project's .gemini folder, not in it`,
      remedy: { text: `Move it up one folder, or import it from the ${CONTEXT_FILE} there.` },
      isMeantForThisAgent: true,
    });
  }
  const shared = child(cwd, "AGENTS.md");
  if (isUnread(shared)) {
    const names = [...config.fileNames.filter((name) => name !== CONTEXT_FILE), "AGENTS.md"];
    const remedy = {
      text: 'Add "AGENTS.md" to context.fileName in .gemini/settings.json.',
      edits: [{ path: projectSettingsPath(cwd), key: ["context", "fileName"], value: names }],
    };
    // A settings fault is the cause to report, since the name may well be in that file.
    const isFaulty = config.problems.length + config.unchecked.length > 0;
    const isAllThereIs = cwd === tree.root && !project.length && !found.length && !isFaulty;
    found.push({
      path: shared,
      reason: "wrong-place",
      because: "context.fileName does not name it",
      ...(isAllThereIs ? { remedy } : { isNormal: true }),
      isMeantForThisAgent: isCliFolder(tree, child(cwd, ".gemini")),
    });
  }
  return [...found, ...projectExtensions(context, cwd), ...misplacedFiles(context, child(cwd, ".gemini"), MISPLACED)];
}

function projectExtensions(context: AgentContext, cwd: string): PassedOver[] {
  const { tree } = context;
  const folder = child(cwd, ".gemini/extensions");
  if (child(cwd, ".gemini") === geminiHome(context)) return [];
  return tree
    .list(folder)
    .map(({ name }) => child(folder, `${name}/${EXTENSION_MANIFEST}`))
    .filter((path) => tree.isFile(path))
    .map((path) => ({
      path,
      reason: "wrong-place",
      because: "extensions are loaded only from the home folder",
      remedy: { text: `Have each user run: gemini extensions link ${shellWord(tree.show(dirname(path)))}` },
      isMeantForThisAgent: true,
    }));
}

/** Project settings and skills come from the working directory alone. */
export function rootOnlyProblems({ tree }: AgentContext, { cwd }: GeminiConfig): Problem[] {
  if (cwd === tree.root || tree.exists(child(cwd, ".gemini"))) return [];
  const candidates = [projectSettingsPath(tree.root), ...skillPathsIn(tree, child(tree.root, ".gemini/skills"))];
  const path = candidates.find((candidate) => tree.isFile(candidate));
  if (!path) return [];
  return [
    {
      kind: "ignored-setting",
      agent: GEMINI,
      at: topOf(path),
      subject: ".gemini",
      message: (agents) => [
        `Settings and skills in the root's .gemini folder do not reach ${agents} started in a subfolder`,
      ],
      remedy: { text: "Start at the root, or link .gemini into the subfolder." },
      maxSeverity: "info",
    },
  ];
}
