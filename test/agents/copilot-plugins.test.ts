import { expect, test } from "vitest";
import { withFields } from "../support/documented.ts";
import { briefly, lint, report } from "../support/memory.ts";

const MARKETPLACE = ".github/plugin/marketplace.json";
const MANIFEST = "plugins/kit/plugin.json";
const SCHEMA = "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json";
const SKILL = withFields("name: ship\ndescription: Ships a release.");
const AGENT = withFields("description: Reviews a change.");
const SHOP = { name: "shop", owner: { name: "Shop" }, plugins: [{ name: "kit", source: "plugins/kit" }] };
const KIT = { [MARKETPLACE]: SHOP, [MANIFEST]: { name: "kit" }, "plugins/kit/skills/ship/SKILL.md": SKILL };
const options = { agents: ["copilot"] };

const installed = (files) => report(files, { ...options, cwd: "plugins/kit" }).pluginPrompts[0];
const names = ({ sources }) => sources.filter(({ path }) => path).map(({ name }) => name);

test("a plugin adds its subagents, skills and commands", () => {
  const files = { ...KIT, "plugins/kit/agents/review.agent.md": AGENT, "plugins/kit/commands/go.md": "Go.\n" };
  expect(names(installed(files))).toEqual(["kit:review", "ship", "go"]);
  expect(lint(files, options)).toMatchObject({ findings: [], plugins: [{ name: "kit" }] });
});

test("lists under extensions start from the marketplace's folder, and that is said to be assumed", () => {
  const extensions = { "org.example": { skills: ["./skills/ship/"], agents: ["./agents/review.md"] } };
  const files = {
    [MARKETPLACE]: SHOP,
    [MANIFEST]: { $schema: SCHEMA, name: "kit", extensions },
    "skills/ship/SKILL.md": SKILL,
    "agents/review.agent.md": AGENT,
  };
  expect(names(installed(files))).toEqual(["kit:review", "ship"]);
  expect(installed(files).assumed.join()).toContain("publishing copies in");
  expect(briefly(files, options)).toEqual([]);
});

test.each([
  [{ [MANIFEST]: '{ "name": "kit", }' }, `${MANIFEST}:1 error invalid-config`],
  [{ [MANIFEST]: { $schema: SCHEMA, name: "My Kit" } }, `${MANIFEST}:3 error invalid-config`],
  [{ [MANIFEST]: { skills: "./none" } }, `${MANIFEST}:2 warning ignored-setting`],
  [
    { [MANIFEST]: { $schema: SCHEMA, name: "kit" }, "plugins/kit/agents/a.md": AGENT },
    "plugins/kit/agents/a.md:1 warning unread-file",
  ],
  [{ "plugins/kit/agents/a.md": "Review.\n" }, "plugins/kit/agents/a.md:1 error invalid-frontmatter"],
  [{ [MARKETPLACE]: "{" }, `${MARKETPLACE}:1 error invalid-config`],
  [{ [MARKETPLACE]: JSON.stringify({ ...SHOP, owner: undefined }) }, `${MARKETPLACE}:1 error invalid-config`],
  [
    { [MARKETPLACE]: JSON.stringify({ ...SHOP, plugins: [{ name: "kit", source: "gone" }] }) },
    `${MARKETPLACE}:1 error invalid-config`,
  ],
])("its author hears of %j", (changes, finding) => {
  expect(briefly({ ...KIT, ...changes }, options)).toEqual([finding]);
});

test("another program's plugin.json is no plugin", () => {
  expect(lint({ "AGENTS.md": "Hi.\n", "panel/plugin.json": { name: "Panel" } }, options).plugins).toEqual([]);
});

test("a user gets a folder marketplace's plugin where it lies, and no finding on its faults", () => {
  const files = {
    "~/.copilot/settings.json": {
      enabledPlugins: { "kit@shop": true },
      extraKnownMarketplaces: { shop: { source: { source: "directory", path: "/home/me/shop" } } },
    },
    [`~/shop/${MARKETPLACE}`]: SHOP,
    "~/shop/plugins/kit/skills/ship/SKILL.md": SKILL,
    "~/shop/plugins/kit/agents/broken.md": "Review.\n",
  };
  expect(names(report(files, { ...options, user: true }).prompts[0])).toEqual(["ship"]);
  expect(briefly(files, { ...options, user: true })).toEqual([]);
});
