import { NEWEST, OLDEST, type Recorded } from "./data.ts";

export const TOOL_PROFILES = ["minimal", "messaging", "coding", "full"] as const;
export type ToolProfile = (typeof TOOL_PROFILES)[number];

/** How tools reach the model: all defined, most behind a search, or most behind one tool that runs code. */
export type Surface = "direct" | "search" | "code";

type Sizes = Readonly<Record<string, number>>;

const words = (text: string): string[] => text.split(" ");

/** o200k tokens of each definition. */
export const TOOL_SIZES: Readonly<Record<Recorded, Sizes>> = {
  [OLDEST]: {
    agents_list: 53,
    browser: 976,
    canvas: 213,
    cron: 1109,
    edit: 609,
    exec: 295,
    gateway: 223,
    image: 151,
    memory_get: 74,
    memory_search: 108,
    message: 1333,
    nodes: 470,
    pdf: 180,
    process: 250,
    read: 214,
    session_status: 79,
    sessions_history: 57,
    sessions_list: 78,
    sessions_send: 101,
    sessions_spawn: 345,
    sessions_yield: 47,
    subagents: 85,
    tts: 86,
    web_fetch: 120,
    web_search: 132,
    write: 148,
  },
  [NEWEST]: {
    agents_list: 45,
    agents_wait: 101,
    apply_patch: 60,
    ask_user: 459,
    automations: 3226,
    browser: 2165,
    canvas: 129,
    computer: 1225,
    conversations_list: 83,
    conversations_send: 92,
    conversations_turn: 113,
    create_goal: 126,
    dashboard: 947,
    dir_fetch: 324,
    dir_list: 330,
    edit: 144,
    exec: 383,
    file_fetch: 283,
    file_write: 350,
    gateway: 142,
    get_goal: 42,
    intent: 216,
    ls: 104,
    memory_get: 197,
    memory_search: 236,
    message: 596,
    mobile_ui: 612,
    node_inference: 201,
    nodes: 799,
    openclaw: 117,
    pdf: 200,
    plugins: 247,
    portal: 272,
    process: 353,
    progress_card: 486,
    read: 161,
    secrets: 445,
    session_status: 93,
    sessions: 1008,
    sessions_history: 260,
    sessions_list: 463,
    sessions_search: 89,
    sessions_send: 405,
    sessions_spawn: 1741,
    sessions_yield: 166,
    skill_workshop: 1322,
    subagents: 143,
    talk_voice: 143,
    terminal: 154,
    theme: 1333,
    transcripts: 275,
    tts: 118,
    update_goal: 155,
    view_image: 150,
    web_fetch: 97,
    web_search: 266,
    write: 69,
  },
};

/** Definitions that are shorter under a narrower profile, in the newest version. */
export const NARROWED_SIZES: Readonly<Partial<Record<ToolProfile, Sizes>>> = {
  minimal: { gateway: 84, session_status: 102 },
  messaging: { gateway: 84, sessions_spawn: 1583 },
  coding: { gateway: 84 },
};

const CONVERSATIONS = "conversations_list conversations_send conversations_turn";
const OLD_SESSIONS = "session_status sessions_history sessions_list sessions_send";
const SPAWNING = "sessions_spawn sessions_yield subagents";
const SESSIONS = `${OLD_SESSIONS} ${SPAWNING} ${CONVERSATIONS} sessions sessions_search`;
const WORK = "read write edit exec process memory_get memory_search web_fetch web_search";
const GOALS = "create_goal get_goal update_goal progress_card skill_workshop";
const SHARED = `${SESSIONS} ask_user gateway intent secrets theme`;

/** The tools of each profile but "full", which has them all. */
export const PROFILE_TOOLS: Readonly<Record<Recorded, Partial<Record<ToolProfile, readonly string[]>>>> = {
  [OLDEST]: {
    minimal: ["session_status"],
    messaging: words(`${OLD_SESSIONS} message`),
    coding: words(`${OLD_SESSIONS} ${SPAWNING} ${WORK} cron image`),
  },
  [NEWEST]: {
    minimal: ["gateway", "session_status"],
    messaging: words(`${SHARED} message`),
    coding: words(
      `${SHARED} ${WORK} ${GOALS} agents_wait apply_patch automations dashboard ls plugins portal terminal view_image`,
    ),
  },
};

const PLUGIN_TOOLS = words(
  "browser canvas dir_fetch dir_list file_fetch file_write intent memory_get memory_search node_inference talk_voice",
);
const LOCAL_TOOLS = words("read write edit apply_patch ls exec process canvas");

/** What a name in `allow` or `deny` stands for, besides itself. From the docs. */
export const TOOL_GROUPS = new Map<string, readonly string[]>([
  ["bash", ["exec"]],
  ["cron", ["automations"]],
  ["image", ["view_image"]],
  ["group:runtime", ["exec", "process"]],
  ["group:fs", words("read write edit apply_patch ls")],
  ["group:sessions", words(SESSIONS)],
  ["group:memory", ["memory_get", "memory_search"]],
  ["group:web", ["web_fetch", "web_search"]],
  ["group:ui", words("browser canvas dashboard portal terminal theme")],
  ["group:automation", words("automations cron gateway openclaw plugins")],
  ["group:messaging", ["message"]],
  ["group:nodes", ["computer", "nodes"]],
  ["group:agents", words(`${GOALS} agents_list ask_user`)],
  ["group:media", words("image pdf tts view_image")],
  ["group:plugins", PLUGIN_TOOLS],
  [
    "group:openclaw",
    Object.values(TOOL_SIZES)
      .flatMap(Object.keys)
      .filter((name) => !LOCAL_TOOLS.includes(name)),
  ],
]);

export const IMAGE_TOOLS = ["computer", "view_image"];

/** The tools that a mode takes away. */
export const WITHHELD: Readonly<Record<string, readonly string[]>> = {
  subagent: words(
    `${CONVERSATIONS} agents_list automations cron gateway message openclaw session_status sessions_send`,
  ),
  cron: ["sessions_yield"],
};

const NEVER_IN_CODE = words("computer openclaw sessions_yield view_image");

/** The tools that keep their own definition when the rest are deferred. */
export const UNDEFERRED = {
  search: [...NEVER_IN_CODE, ...words("apply_patch edit exec ls process read write")],
  code: NEVER_IN_CODE,
};

/** o200k tokens of the tools that reach the deferred ones. */
export const BRIDGES = { search: 510, searchByCode: 158, code: 2960 };

/** o200k tokens of all prose but the files, the skills and the notices. */
export const PROSE: Readonly<Record<Surface, Record<ToolProfile, number>>> = {
  direct: { minimal: 1685, messaging: 2586, coding: 3364, full: 3597 },
  search: { minimal: 1830, messaging: 3163, coding: 4385, full: 5131 },
  // The first two are derived from the direct surface.
  code: { minimal: 1685, messaging: 2300, coding: 2816, full: 2930 },
};

/** "messaging" is derived from its neighbours. */
export const OLD_PROSE: Readonly<Record<ToolProfile, number>> = {
  minimal: 1386,
  messaging: 1700,
  coding: 2000,
  full: 2425,
};

/** The prose of a mode, as a share of a main session's. */
export const MODE_SHARES: Readonly<Record<string, number>> = { subagent: 3204 / 5131, cron: 3873 / 5131 };

/** Of the prose, what follows the last breakpoint. Much of it is there only for an agent that can start subagents. */
export const UNCACHED_TOKENS = { delegating: 1210, messaging: 1086, alone: 528 };
export const MODE_UNCACHED_TOKENS: Readonly<Record<string, number>> = { subagent: 490, cron: 503 };

/** The directory of deferred tools takes the first of these row sizes that fits a tenth of the window. */
export const DIRECTORY = {
  frameChars: 450,
  rows: [
    { chars: 192, tokens: 39.6 },
    { chars: 82, tokens: 19.5 },
    { chars: 15, tokens: 6.4 },
  ],
} as const;

/** Prose that a model without image input is spared. */
export const TEXT_ONLY_SAVING = 50;
