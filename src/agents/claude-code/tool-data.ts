import { once } from "../../base/collections.ts";

export interface BuiltinTool {
  /** o200k tokens of its definition with the short and the long system prompt; 0 where it is absent. */
  tokens: readonly [short: number, long: number];
  /** The same in the terminal UI, where that differs. */
  interactive?: readonly [short: number, long: number];
  /** Only its name is sent while tool search is on. */
  isDeferred?: boolean;
}

const same = (tokens: number): BuiltinTool => ({ tokens: [tokens, tokens] });
const deferred = (short: number, long = short): BuiltinTool => ({ tokens: [short, long], isDeferred: true });
const inTerminal = (tokens: number): BuiltinTool => ({ ...deferred(0), interactive: [tokens, tokens] });

export const builtinTools = once(
  (): Record<string, BuiltinTool> => ({
    Agent: { tokens: [1167, 2314], interactive: [1062, 2006] },
    AskUserQuestion: { tokens: [0, 0], interactive: [897, 846] },
    Bash: { tokens: [943, 2909], interactive: [791, 2797] },
    Edit: { tokens: [214, 367] },
    ListAgents: same(438),
    Read: { tokens: [496, 690] },
    ReportFindings: same(552),
    ScheduleWakeup: same(1073),
    Skill: same(398),
    Workflow: same(1333),
    Write: { tokens: [142, 226] },
    CronCreate: deferred(1253),
    CronDelete: deferred(97),
    CronList: deferred(64),
    EnterPlanMode: inTerminal(640),
    EnterWorktree: deferred(932),
    ExitPlanMode: inTerminal(523),
    ExitWorktree: deferred(698),
    McpTaskCheck: inTerminal(142),
    Monitor: deferred(1888),
    NotebookEdit: deferred(392),
    SendMessage: deferred(1443),
    TaskCreate: deferred(0, 603),
    TaskGet: deferred(0, 243),
    TaskList: deferred(0, 280),
    TaskStop: deferred(176),
    TaskUpdate: deferred(0, 858),
    WebFetch: deferred(248, 503),
    WebSearch: deferred(186, 411),
  }),
);

/** A subagent never gets these. */
export const SESSION_TOOLS = ["Workflow", "ScheduleWakeup"];
/** ToolSearch and the placeholder that goes with it. */
export const TOOL_SEARCH_TOKENS = 369;
/** They take the place of Bash when it is denied. */
export const SEARCH_TOOLS = { Glob: 160, Grep: 808 };
/** The part of Bash that is about git. */
export const GIT_GUIDE_TOKENS = { short: 217, long: 1527 };
export const WORKFLOW_GUIDE_TOKENS = 4200;
