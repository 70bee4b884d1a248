import { mistakeTable } from "../support/mistakes.ts";
import { openclawHome, openclawModel } from "../support/openclaw.ts";
import { lines, skill, skills } from "../support/text.ts";

const prose = (count: number) => lines(count).replaceAll("- rule", "a note").replaceAll("tests", "bench");
const withFiles = (files: object) => ({ ...openclawHome(), ...files });
const mail = { "skills/mail/SKILL.md": skill("mail") };
const warm = { params: { cacheRetention: "long" }, heartbeat: { every: "55m" } };
const YAML = 'agents:\n  defaults:\n    params:\n      cacheRetention: "long"\n    heartbeat:\n      every: "55m"\n';
const server = { mcp: { servers: { docs: { command: "docs-server" } } } };
const ownPlugin = (manifest: object) => ({
  "post/openclaw.plugin.json": { id: "post", configSchema: {}, ...manifest },
  "post/index.js": "",
  "post/skills/mail/SKILL.md": skill("mail"),
});
/** The default heartbeat becomes a warning once it would cost over $100 a month. */
const DEAR_HEARTBEAT = "openclaw.json:3 warning heartbeat-misses-cache";

mistakeTable("openclaw", {
  "a short workspace with default settings": { files: openclawHome(), finds: [] },
  "a long SOUL.md loses its middle, and makes each heartbeat dear": {
    files: openclawHome({}, { "SOUL.md": lines(500) }),
    finds: ["workspace/SOUL.md:299 error truncated-file", DEAR_HEARTBEAT],
  },
  "a higher cap does nothing for USER.md": {
    files: openclawHome({ bootstrapMaxChars: 50_000 }, { "USER.md": lines(100) }),
    finds: ["workspace/USER.md:59 error truncated-file"],
    says: ["No setting raises"],
  },
  "the first files leave no room for MEMORY.md": {
    files: openclawHome(
      { bootstrapTotalMaxChars: 1100 },
      {
        "AGENTS.md": lines(20),
        "MEMORY.md": "Likes tea.\n",
        "SOUL.md": "",
        "IDENTITY.md": "",
        "USER.md": lines(1, "user"),
      },
    ),
    finds: ["workspace/MEMORY.md:1 error skipped-file"],
  },
  "plain prose halfway down a long AGENTS.md": {
    files: openclawHome({}, { "AGENTS.md": prose(500) }),
    finds: ["workspace/AGENTS.md:181 error truncated-file"],
  },
  "a file too large to open": {
    files: openclawHome({}, { "SOUL.md": lines(42_000) }),
    finds: ["workspace/SOUL.md:1 error skipped-file"],
    says: ["2,097,152"],
  },
  "AGENTS.md as a link": {
    files: withFiles({ "workspace/AGENTS.md": { link: "CLAUDE.md" }, "workspace/CLAUDE.md": "Be brief.\n" }),
    finds: ["workspace/AGENTS.md:1 warning unread-file"],
  },
  "rules in files that are no longer read": {
    files: openclawHome(
      {},
      { "TOOLS.md": "Use the blue printer.\n", "HEARTBEAT.md": "Check the mail.\n", "memory.md": "Likes tea.\n" },
    ),
    finds: ["TOOLS.md", "HEARTBEAT.md", "memory.md"].map((name) => `workspace/${name}:1 warning unread-file`),
  },
  "an import": {
    files: openclawHome({}, { "AGENTS.md": "@docs/style.md\n", "docs/style.md": "Be brief.\n" }),
    finds: ["workspace/AGENTS.md:1 warning broken-import"],
  },
  "a BOOTSTRAP.md written after setup": {
    files: openclawHome({}, { "BOOTSTRAP.md": "Greet me first.\n" }),
    finds: ["workspace/BOOTSTRAP.md:1 warning unread-file"],
  },
  "more skills than the listing holds": {
    files: openclawHome({}, skills("skills", 60, "Does one job well. ".repeat(12))),
    finds: ["workspace/skills/s001/SKILL.md:3 error skill-listing-overflow"],
  },
  "a skill with no description": {
    files: openclawHome({}, { "skills/mail/SKILL.md": "---\nname: mail\n---\nSteps.\n" }),
    finds: ["workspace/skills/mail/SKILL.md:2 error invalid-frontmatter"],
  },
  "two skills of one name": {
    files: openclawHome(
      {},
      { ...mail, ".agents/skills/mail/SKILL.md": `${skill("mail", "Sorts letters.")}Other steps.\n` },
    ),
    finds: ["workspace/.agents/skills/mail/SKILL.md:1 warning shadowed-file"],
  },
  "a skill linked from outside the workspace": {
    files: withFiles({ "shared/mail/SKILL.md": skill("mail"), "workspace/skills/mail": { link: "../../shared/mail" } }),
    finds: ["workspace/skills/mail/SKILL.md:1 warning unread-file"],
  },
  "skills for an agent that cannot read": {
    files: openclawHome({}, skills("skills", 3), { tools: { profile: "messaging" } }),
    finds: ["workspace/skills/s001/SKILL.md:1 warning unread-file"],
    says: ["read tool", "3 skills"],
  },
  "the same, with read allowed": {
    files: openclawHome({}, mail, { tools: { profile: "messaging", alsoAllow: ["read"] } }),
    finds: [],
  },
  "an empty list of bundled skills": {
    files: openclawHome({}, {}, { skills: { allowBundled: [] } }),
    finds: ["openclaw.json:9 warning ignored-setting"],
  },
  "tool search turned off, and a long tool description": {
    files: openclawHome({}, {}, { tools: { toolSearch: false }, ...server }),
    tools: { docs: { tools: [{ name: "find", description: "Finds. ".repeat(200), inputSchema: { type: "object" } }] } },
    finds: ["openclaw.json:9 warning eager-tools", "openclaw.json:13 warning truncated-description", DEAR_HEARTBEAT],
  },
  "adaptive thinking": {
    files: openclawHome({ thinkingDefault: "adaptive" }),
    finds: ["openclaw.json:6 warning thinking-adaptive"],
    says: ["high"],
  },
  "no cache": {
    files: openclawHome({ params: { cacheRetention: "none" } }),
    finds: ["openclaw.json:7 warning cache-disabled"],
  },
  "a misspelt retention": {
    files: openclawHome({ params: { cacheRetention: "lnog" } }),
    finds: ["openclaw.json:7 warning ignored-setting"],
    says: ['Set it to "long"'],
  },
  "a heartbeat that outlasts the cache is reported once": {
    files: openclawHome({ heartbeat: { every: "30m" } }),
    finds: ["openclaw.json:7 warning heartbeat-misses-cache"],
    says: ["48 beats", "a month"],
  },
  "a long cache and a 55-minute heartbeat": { files: openclawHome(warm), finds: [] },
  "the same, with a second agent that caches nothing": {
    files: withFiles({
      "openclaw.json": {
        agents: {
          defaults: { model: "anthropic/claude-opus-4-6", ...warm },
          list: [
            { id: "main", default: true },
            { id: "alerts", params: { cacheRetention: "none" } },
          ],
        },
      },
    }),
    finds: ["openclaw.json:20 warning cache-disabled", "openclaw.json:9 warning heartbeat-cost"],
    says: ["in OpenClaw (alerts)"],
  },
  "an interval that is no duration": {
    files: openclawHome({ heartbeat: { every: "soon" } }),
    finds: ["openclaw.json:7 error invalid-config"],
  },
  "a generated time in a workspace file": {
    files: openclawHome({}, { "MEMORY.md": "Generated at: 2026-03-01T10:22:31Z\n" }),
    finds: ["workspace/MEMORY.md:1 warning volatile-content"],
  },
  "summaries by a dear model": {
    files: openclawHome({ model: "anthropic/claude-opus-4-6" }),
    finds: ["openclaw.json:3 info compaction-model", DEAR_HEARTBEAT],
  },
  "a section to restore that does not exist": {
    files: openclawHome({ compaction: { postCompactionSections: ["Rules"] } }),
    finds: ["openclaw.json:7 warning post-compaction-sections"],
  },
  "a window past the price tier": {
    files: openclawModel("openai/gpt-6-astra", { contextTokens: 900_000 }),
    finds: ["openclaw.json:17 warning long-context-tier"],
  },
  "a retired key": {
    files: openclawHome({ compaction: { reserveTokensFloor: 30_000 } }),
    finds: ["openclaw.json:7 error invalid-config"],
  },
  "a key with a letter missing": {
    files: openclawHome({ bootstrapMaxChar: 30_000 }),
    finds: ["openclaw.json:6 warning invalid-config"],
    says: ["Rename it to bootstrapMaxChars"],
  },
  "an unknown key in an agent's entry": {
    files: withFiles({ "openclaw.json": { agents: { defaults: warm, list: [{ id: "main", thinking: "low" }] } } }),
    finds: ["openclaw.json:14 warning invalid-config"],
    says: ["agents.list[0].thinking", "Use thinkingDefault"],
  },
  "an unknown key, in a version whose schema we hold": {
    files: openclawHome({}, {}, { gateway: { auth: { colour: 1 } }, meta: { lastTouchedVersion: "2026.3.28" } }),
    finds: ["openclaw.json:10 error invalid-config", DEAR_HEARTBEAT],
  },
  "another agent's key for servers": {
    files: openclawHome({}, {}, { mcpServers: {} }),
    finds: ["openclaw.json:8 warning invalid-config"],
    says: ["Move it to mcp.servers"],
  },
  "a key at the wrong depth": {
    files: openclawHome({}, {}, { bootstrapMaxChars: 9000 }),
    finds: ["openclaw.json:8 warning invalid-config"],
    says: ["Move it to agents.defaults.bootstrapMaxChars"],
  },
  "a wrong type and a wrong choice": {
    files: openclawHome({}, {}, { gateway: { port: "18789", bind: "everywhere" } }),
    finds: ["openclaw.json:9 error invalid-config", "openclaw.json:10 error invalid-config"],
    says: ["a whole number", '"loopback"'],
  },
  "a model with no name": {
    files: openclawHome(
      {},
      {},
      { models: { providers: { acme: { baseUrl: "http://acme.test", models: [{ id: "m" }] } } } },
    ),
    finds: ["openclaw.json:13 error invalid-config"],
    says: ['Add "name"'],
  },
  "settings of an older version get one finding": {
    files: openclawHome({}, {}, { canvasHost: { enabled: false }, web: { enabled: false } }),
    finds: ["openclaw.json:8 warning invalid-config"],
    says: ["canvasHost and web"],
  },
  "the keys of plugins and channels, and a choice in a variable": {
    files: openclawHome(
      {},
      {},
      {
        channels: { pigeon: { loft: 3 } },
        plugins: { entries: { pigeon: { config: { seed: true } } } },
        gateway: { bind: "${BIND}" },
      },
    ),
    finds: [],
  },
  "workspace files in an agent's own folder": {
    files: withFiles({ "agents/main/agent/SOUL.md": "Be brief.\n", "agents/main/agent/AGENTS.md": "Ask first.\n" }),
    finds: ["agents/main/agent/SOUL.md:1 warning unread-file", "agents/main/agent/AGENTS.md:1 warning unread-file"],
    says: ["Merge it into workspace/SOUL.md"],
  },
  "a workspace's plugin that is not switched on": {
    files: openclawHome({}, { ".openclaw/extensions/post/skills/mail/SKILL.md": skill("mail") }),
    finds: ["workspace/.openclaw/extensions/post/skills/mail/SKILL.md:1 warning unread-file"],
    says: ["plugins.entries.post.enabled"],
  },
  "a broken skill in someone else's plugin": {
    files: withFiles({ "extensions/post/skills/mail/SKILL.md": "No frontmatter.\n" }),
    finds: [],
  },
  "a plugin of one's own": { files: ownPlugin({ skills: ["./skills"] }), finds: [] },
  "a plugin that does not name its skills": {
    files: ownPlugin({}),
    finds: ["post/skills/mail/SKILL.md:1 warning unread-file"],
    says: ['"skills": ["./skills"]'],
  },
  "a plugin with no configSchema": {
    files: ownPlugin({ configSchema: undefined }),
    finds: ["post/openclaw.plugin.json:1 error invalid-config"],
  },
  "a plugin that names a folder which is gone": {
    files: ownPlugin({ skills: ["./skills", "./gone"] }),
    finds: ["post/openclaw.plugin.json:6 warning ignored-setting"],
  },
  "keys that we do not read": {
    files: openclawHome({ userTimezone: "UTC", imageModel: "acme/eye", startupContext: { maxFileBytes: 9000 } }),
    finds: [],
  },
  "YAML in openclaw.json": {
    files: { "openclaw.json": YAML },
    finds: ["openclaw.json:1 error invalid-config"],
    says: ["reads only JSON5"],
  },
  "openclaw.yaml alone": {
    files: { "openclaw.yaml": YAML },
    agents: undefined,
    finds: ["openclaw.yaml:1 warning invalid-config"],
    says: ["reads only JSON5"],
  },
  "openclaw.yml beside the real config": { files: withFiles({ "openclaw.yml": YAML }), finds: [] },
  "a compose file of that name": {
    files: { "openclaw.yml": "services:\n  gateway:\n    image: openclaw\nmodels: {}\n" },
    finds: [],
  },
});
