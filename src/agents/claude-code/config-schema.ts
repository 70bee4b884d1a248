// The settings schema of 2.1.358, which its SDK of that version ships. A wrong value of each key here was seen to void
// the file. Keys that cost only themselves, such as effortLevel, are left out.
import { allTyped, type ExpectedType, either, tableWith, type ValueType } from "../shared/config-types.ts";

const NULL: ValueType = { words: "null", holds: ({ type }) => type === "null" };
const share = (words: string, allowsZero: boolean): ValueType => ({
  words,
  holds: ({ number = -1 }) => number <= 1 && (number > 0 || (allowsZero && number === 0)),
});

export const settingTypes = (): Record<string, ExpectedType> => ({
  ...allTyped(
    "string",
    `$schema advisorModel agent apiKeyHelper attribution.commit attribution.pr attributionProject autoMemoryDirectory
    awsAuthRefresh awsCredentialExport claudeMd customHeadersHelper downloadsMirrorUrl fileSuggestion.command
    gcpAuthRefresh language minimumVersion model modelOverrides.* otelHeadersHelper outputStyle plansDirectory
    pluginTrustMessage prUrlTemplate processWrapper proxyAuthHelper remote.defaultEnvironmentId requiredMaximumVersion
    requiredMinimumVersion statusLine.command timeFormat timeZone`,
  ),
  ...allTyped(
    "boolean",
    `agentPushNotifEnabled allowAllClaudeAiMcps alwaysThinkingEnabled autoCompactEnabled autoDreamEnabled
    autoMemoryEnabled autoMode.classifyAllShell autoScrollEnabled bashEditDiffEnabled disableAllHooks disableReplyCheck
    emojiCompletionEnabled fastMode forceRemoteSettingsRefresh idleCompaction includeCoAuthoredBy includeGitInstructions
    inputNeededNotifEnabled precomputeCompactionEnabled prefersReducedMotion promptSuggestionEnabled respectGitignore
    respondToBashCommands showClearContextOnPlanAccept showMessageTimestamps showThinkingSummaries showTurnDuration
    spinnerTipsEnabled statusLine.hideVimModeIndicator switchModelsOnFlag syntaxHighlightingDisabled
    terminalProgressBarEnabled terminalTitleFromRename todoFeatureEnabled verbose voice.autoSubmit voice.enabled
    voiceEnabled wheelScrollAccelerationEnabled workflowKeywordTriggerEnabled wslInheritsWindowsSettings`,
  ),
  ...allTyped(
    either("boolean", NULL),
    `allowManagedHooksOnly allowManagedMcpServersOnly allowManagedPermissionRulesOnly autoContinueAtUsageLimit
    autoUploadSessions channelsEnabled disableAgentView disableArtifact disableBundledSkills disableClaudeAiConnectors
    disableCommandPluginSources disableRemoteControl disableSideloadFlags disableSkillShellExecution
    disableWindowsBashCommandSplit disableWorkflows enableAllProjectMcpServers enableArtifact enableWorkflows
    enforceAvailableModels fastModePerSessionOptIn fileCheckpointingEnabled isolatePeerMachines remoteControlAtStartup
    skipAutoPermissionPrompt skipDangerousModePermissionPrompt skipWebFetchPreflight syncClaudeAiPlugins
    syncClaudeAiSkills useAutoModeDuringPlan`,
  ),
  ...allTyped(
    "strings",
    `allowedHttpHookUrls autoMode.allow autoMode.environment autoMode.hard_deny autoMode.soft_deny availableModels
    claudeMdExcludes companyAnnouncements fallbackModel httpHookAllowedEnvVars permissions.additionalDirectories
    pluginSuggestionMarketplaces spinnerVerbs.verbs worktree.sparsePaths worktree.symlinkDirectories`,
  ),
  ...allTyped(
    "object",
    "autoMode enabledPlugins env modelOverrides permissions pluginConfigs pluginConfigs.* remote sandbox skillOverrides voice worktree",
  ),
  ...allTyped("array", "allowedChannelPlugins permissions.allow permissions.ask permissions.deny sshConfigs"),
  ...allTyped(either("array", NULL), "allowedMarketplaces blockedMarketplaces strictKnownMarketplaces"),
  ...allTyped(either("strings", "string"), "disabledMcpjsonServers enabledMcpjsonServers forceLoginOrgUUID"),
  ...allTyped("positive", "cleanupPeriodDays skillListingMaxDescChars"),
  ...allTyped(tableWith("type", "command"), "fileSuggestion statusLine"),
  ...allTyped(["command"], "fileSuggestion.type statusLine.type"),
  ...allTyped(["disable"], "permissions.disableAutoMode permissions.disableBypassPermissionsMode"),
  ...allTyped(
    "boolean",
    "blockReadsOutsideWorkingDirectories blockWritesOutsideWorkingDirectories denyInsteadOfPrompting",
    "permissions.",
  ),
  ...allTyped(
    "boolean",
    `allowAppleEvents allowUnsandboxedCommands autoAllowBashIfSandboxed enableWeakerNestedSandbox
    enableWeakerNetworkIsolation enabled failIfUnavailable filesystem.disabled network.allowAllUnixSockets
    network.allowLocalBinding network.allowManagedDomainsOnly network.strictAllowlist`,
    "sandbox.",
  ),
  ...allTyped(
    "strings",
    `excludedCommands filesystem.allowRead filesystem.allowWrite filesystem.denyRead filesystem.denyWrite
    ignoreViolations.* network.allowMachLookup network.allowUnixSockets network.allowedDomains network.deniedDomains`,
    "sandbox.",
  ),
  ...allTyped("object", "credentials filesystem ignoreViolations network", "sandbox."),
  ...allTyped("number", "sandbox.network.httpProxyPort sandbox.network.socksProxyPort statusLine.padding"),
  attribution: either("object", "boolean"),
  autoUpdatesChannel: ["latest", "stable", "rc"],
  daemonColdStart: ["transient", "ask"],
  defaultShell: ["bash", "powershell"],
  defaultView: ["chat", "transcript"],
  desktopSessionCleanupPeriodDays: "count",
  disableAutoMode: either(["disable"], NULL),
  "enabledPlugins.*": either("boolean", "strings"),
  feedbackDrafts: either(["notify", "quiet", "off"], NULL),
  feedbackSurveyRate: share("a number from 0 to 1", true),
  "permissions.defaultMode": either(
    ["default", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"],
    ["manual"],
  ),
  skillListingBudgetFraction: share("a share of the window, above 0 and at most 1: 0.02 for 2%", false),
  "skillOverrides.*": ["on", "name-only", "user-invocable-only", "off"],
  spinnerVerbs: tableWith("mode", "verbs"),
  "spinnerVerbs.mode": ["append", "replace"],
  tui: ["default", "fullscreen"],
  "voice.mode": ["hold", "tap"],
  workflowSizeGuideline: ["unrestricted", "small", "medium", "large"],
  "worktree.baseRef": ["fresh", "head"],
});

export const HOOK_EVENTS = `ConfigChange CwdChanged DirectoryAdded Elicitation ElicitationResult FileChanged
  InstructionsLoaded Interrupt MessageDisplay Notification PermissionDenied PermissionRequest PostCompact PostModelSwitch
  PostToolBatch PostToolUse PostToolUseFailure PreCompact PreModelSwitch PreSkillShellCommand PreToolUse SessionEnd
  SessionStart Setup Stop StopFailure SubagentStart SubagentStop TaskCompleted TaskCreated TeammateIdle
  UserPromptExpansion UserPromptSubmit WorktreeCreate WorktreeRemove`.split(/\s+/);

/** Hooks on these events can refuse an action, so a fault in one voids all that stands beside it. */
export const GUARD_EVENTS = ["PreToolUse", "PermissionRequest", "PreSkillShellCommand"];

/** The settings whose keys are the user's own, and which are not searched for stray hooks. */
export const FREE_TABLES = `enabledPlugins env extraKnownMarketplaces lspServers managedMcpServers mcpServers
  modelSettings pluginConfigs skillOverrides`.split(/\s+/);

const EVERY_HOOK: Record<string, ExpectedType> = {
  if: "string",
  once: "boolean",
  statusMessage: "string",
  timeout: { words: "a number of seconds above 0, without quotes", holds: ({ number = 0 }) => number > 0 },
};

/** By a hook's type: the keys that it must have, and the types of its keys. */
export const HOOK_TYPES = new Map<string, { needs: string[]; types: Record<string, ExpectedType> }>([
  [
    "command",
    {
      needs: ["command"],
      types: {
        ...EVERY_HOOK,
        command: "string",
        args: "strings",
        shell: ["bash", "powershell"],
        async: "boolean",
        asyncRewake: "boolean",
      },
    },
  ],
  [
    "prompt",
    { needs: ["prompt"], types: { ...EVERY_HOOK, prompt: "string", model: "string", continueOnBlock: "boolean" } },
  ],
  ["agent", { needs: ["prompt"], types: { ...EVERY_HOOK, prompt: "string", model: "string" } }],
  [
    "http",
    {
      needs: ["url"],
      types: {
        ...EVERY_HOOK,
        url: { words: "a whole URL", holds: ({ string = "" }) => URL.canParse(string) },
        headers: "object",
        "headers.*": "string",
        allowedEnvVars: "strings",
      },
    },
  ],
  [
    "mcp_tool",
    { needs: ["server", "tool"], types: { ...EVERY_HOOK, server: "string", tool: "string", input: "object" } },
  ],
]);
