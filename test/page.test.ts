import { describe, expect, test } from "vitest";
import { inBrowser, openPage } from "./page-browser.ts";
import { cli, repositoryWith } from "./support/cli.ts";
import { lines, skill, skills } from "./support/text.ts";

const SECRET = "q7Zk2mV9xR4tB8nLw3Hc";
const MARKUP = '</script><img src="missing.png" onerror="console.error(1)">';
const CODEX = ["--agent", "codex@0.177.3"];
const PHONE = { viewport: { width: 360, height: 700 }, colorScheme: "dark" } as const;

const sections = (count: number, length: number, tag: string) =>
  Array.from({ length: count }, (_, index) => `## ${tag} ${index + 1}\n${lines(length, `${tag}${index}`)}`).join("");

/** The root fits Codex's limit; web loses most, then api. Of the folders that lose nothing, docs is the largest. */
const MONOREPO = {
  ".codex/config.toml": 'project_doc_max_bytes = 4000\nmodel_reasoning_effort = "xhigh"\n',
  "AGENTS.md": sections(6, 10, "Topic"),
  "api/AGENTS.md": `${sections(2, 10, "Handlers")}Never refund twice.\n`,
  "cli/AGENTS.md": lines(1, "cli"),
  "docs/AGENTS.md": lines(5, "docs"),
  "web/AGENTS.md": sections(4, 10, "Views"),
};

const PROFILES = {
  "openclaw.json": JSON.stringify({
    agents: { list: ["small", "large"].map((id) => ({ id, workspace: `./${id}` })) },
  }),
  "small/AGENTS.md": lines(60),
  "large/AGENTS.md": lines(300),
  ...skills("large/skills", 3),
};

const amountOf = (text: string) => Number(text.replaceAll(",", ""));

describe("the file", () => {
  const htmlOf = async (files) => {
    const root = repositoryWith(files);
    return { root, html: (await cli(root, ["report", "--format", "html"])).stdout };
  };

  test("holds no secret, no markup of the user's, no absolute path and no edit", async () => {
    const { root, html } = await htmlOf({ ...MONOREPO, "cli/AGENTS.md": `## ${MARKUP}\npassword: ${SECRET}\n` });
    expect(html).toContain("Never refund twice.");
    expect(html).toContain("agent-budget optimize");
    for (const text of [SECRET, "<img", root, '"edits"']) expect(html).not.toContain(text);
  });

  test.each([
    ['model_reasoning_effort = "xhigh"\nnote = "opensesame"\n', true],
    ['model_reasoning_effort = "xhigh" # opensesame\n', false],
  ])("holds a config's line only where it tells no more than its finding: %j", async (config, isShown) => {
    const { html } = await htmlOf({ "AGENTS.md": lines(3), ".codex/config.toml": config });
    expect(html).toContain("thinking-high");
    expect(html.includes('model_reasoning_effort = \\"xhigh\\"')).toBe(isShown);
    expect(html).not.toContain("opensesame");
  });
});

test.each([
  ["the agent adds text around the parts", { "openclaw.json": "{}", ...skills("workspace/skills", 3) }, "built in"],
  [
    "another limit cuts a part first",
    { "openclaw.json": "{}", "workspace/AGENTS.md": lines(1500), "workspace/SOUL.md": lines(300, "soul") },
    "not counted against this limit",
  ],
])("in text, a budget's parts add up where %s", async (_, files, label) => {
  const { stdout } = await cli(repositoryWith(files), ["report", "--agent", "openclaw"]);
  const budgets = [...stdout.matchAll(/: ([\d,]+) of [\d,]+ \w+, .*\n {2}\[.*\n((?: {3}\S .*\n)+)/g)];
  expect(budgets.map(([, , parts]) => parts).join()).toContain(label);
  for (const [, total, parts] of budgets) {
    const amounts = [...parts.matchAll(/^ {3}\S .*? {2,}(-?[\d,]+)/gm)].map(([, amount]) => amountOf(amount));
    expect(amounts.reduce((a, b) => a + b)).toBe(amountOf(total));
  }
});

inBrowser(() => {
  test("opens on the whole repository's verdict and every finding, each with its lines and its fix", async () => {
    const { root, page, texts, shows, follow } = await openPage(MONOREPO, ["docs", ...CODEX]);
    const { findings } = JSON.parse((await cli(root, ["lint", ...CODEX, "--format", "json"])).stdout);
    const { stdout } = await cli(root, ["lint", ...CODEX]);
    const verdict = stdout.trim().split("\n").at(-1);
    expect(verdict).toMatch(/^2 errors/);
    await shows(verdict);
    expect((await texts("h2"))[0]).toBe("Findings");
    expect(await texts("#findings a")).toEqual(expect.arrayContaining(findings.map((f) => `${f.path}:${f.line}`)));
    expect((await texts("#findings .fix")).join()).toContain('Set model_reasoning_effort to "medium"');

    const { line } = findings.find(({ path }) => path === "api/AGENTS.md");
    await follow(`api/AGENTS.md:${line}`);
    await shows("api/AGENTS.md");
    expect(await texts(":focus .fix")).toEqual([expect.stringContaining("agent-budget optimize")]);
    expect(await texts(":focus .lost .gutter")).toEqual([`✕ ${line}`]);
    expect((await texts(".line.lost")).at(-1)).toContain("Never refund twice.");

    await page.goBack();
    await follow(".codex/config.toml:2");
    await shows(".codex/config.toml");
    expect(await texts(".line")).toEqual(['2model_reasoning_effort = "xhigh"']);
  });

  test("ranks start folders by loss and then size, and shows the plan that optimize makes", async () => {
    const { root, rows } = await openPage(MONOREPO, CODEX);
    const ranking = await rows("#folders");
    expect(ranking.map(([folder]) => folder)).toEqual(["web", "api", "docs", "cli", "the root"]);
    expect(ranking.map(([, result]) => result.startsWith("loses"))).toEqual([true, true, false, false, false]);
    const { before, moves } = JSON.parse((await cli(root, ["optimize", ...CODEX, "--format", "json"])).stdout);
    expect((await rows("#plan .standing"))[0]).toEqual(["Lines lost", String(before.lostLines), "0"]);
    const headings = (await rows("#plan details")).map(([heading]) => heading);
    expect(headings.sort()).toEqual(moves.map(({ heading }) => heading).sort());
  });

  test("Back, Forward and reload keep a view, its menus and the reader's place", async () => {
    const { page, texts, shows, follow } = await openPage(MONOREPO, CODEX, { viewport: { width: 900, height: 400 } });
    const state = async () => [await texts("#folder :checked"), await texts(".lead")];
    await page.getByRole("link", { name: "web", exact: true }).focus();
    const scrolled = await page.evaluate("scrollY");
    expect(scrolled).toBeGreaterThan(0);
    await follow("web");
    await shows("Codex 0.177.3 in web");
    const inWeb = await state();
    await page.getByLabel("Start folder", { exact: true }).press("ArrowDown");
    await shows("Codex 0.177.3 in api");
    expect(await page.locator(":focus").getAttribute("id")).toBe("folder");
    const inApi = await state();
    expect(inApi).not.toEqual(inWeb);

    await page.goBack();
    await shows("Codex 0.177.3 in web");
    expect(await state()).toEqual(inWeb);
    await page.goBack();
    await page.locator("#verdict").waitFor();
    expect([await texts(":focus"), await page.evaluate("scrollY")]).toEqual([["web"], scrolled]);
    await page.goForward();
    await shows("Codex 0.177.3 in web");
    await page.goForward();
    await shows("Codex 0.177.3 in api");
    await page.reload();
    await shows("Codex 0.177.3 in api");
    expect(await state()).toEqual(inApi);

    await page.evaluate('location.hash = "agent=codex&folder=gone"');
    expect(await page.getByRole("alert").textContent()).toContain("no such view");
  });

  test("names the skills that lose their descriptions, and lists all by size", async () => {
    const files = {
      "CLAUDE.md": "Be brief.\n",
      ".claude/settings.json": JSON.stringify({ env: { SLASH_COMMAND_TOOL_CHAR_BUDGET: "9000" } }),
      ...skills(".claude/skills", 12, "Checks one thing well. ".repeat(40)),
      ".claude/skills/a-tiny/SKILL.md": skill("a-tiny"),
    };
    const { root, page, texts, rows } = await openPage(files);
    const [{ sources }] = JSON.parse((await cli(root, ["report", "--format", "json"])).stdout).prompts;
    const bare = sources.filter(({ descriptionChars }) => descriptionChars === 0).map(({ name }) => name);
    expect(bare).toContain("s012");
    expect(await texts("#skills .chips li")).toEqual(bare);

    await page.locator("#skills a").press("Enter");
    await page.locator("#listing:focus").waitFor();
    const listing = await rows("#listing");
    const sizes = listing.map(([, , tokens]) => amountOf(tokens));
    expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
    expect(listing).toHaveLength(13);
    expect(listing.find(([name]) => name === "s012")).toEqual(["s012", "name alone", expect.any(String), "2"]);
  });

  test("lists the files that are passed over or never sent, with the reason", async () => {
    const files = { "AGENTS.override.md": lines(700), "AGENTS.md": lines(3, "old"), "api/AGENTS.md": lines(3, "api") };
    const { texts } = await openPage(files, CODEX);
    expect((await texts("#unsent .reason")).sort()).toEqual([
      expect.stringMatching(/^AGENTS\.mdNot sent because .*AGENTS\.override\.md/),
      expect.stringMatching(/^api\/AGENTS\.mdNot sent because the limit on instruction files .* started in api$/),
    ]);
  });

  test("a stripped comment is marked, and does not look like a loss", async () => {
    const { page, texts, shows, follow } = await openPage({
      "CLAUDE.md": `## Style\n\n<!-- a note -->\n\n${lines(5)}`,
    });
    await shows("No problems");
    await follow("the root");
    await page.locator(".box").waitFor();
    expect(await texts(".cut, .loss")).toEqual([]);
    await follow("CLAUDE.md");
    await shows("CLAUDE.md");
    expect(await texts(".line.stripped")).toEqual(["– 3<!-- a note -->"]);
    expect(await texts(".lost, .loss")).toEqual([]);
  });

  test("shows the mode, and tells two versions of one agent apart", async () => {
    const args = [...CODEX, "--agent", "codex@0.100.0", "--mode", "headless"];
    const { page, texts, rows, shows, follow } = await openPage(MONOREPO, args);
    expect((await texts("#folders h3")).sort()).toEqual([
      expect.stringMatching(/^Codex 0\.100\.0 headless mode/),
      expect.stringMatching(/^Codex 0\.177\.3 headless mode/),
    ]);
    expect(await rows("#folders .table:first-of-type")).toHaveLength(5);
    await follow("api");
    await page.getByLabel("Agent", { exact: true }).selectOption("Codex 0.100.0");
    await shows("Codex 0.100.0 in api");
    expect(await texts("#folder option")).toHaveLength(5);
    expect(await texts("#summary dd")).toContain("headless");
  });

  test("ranks profiles, adds up a budget's parts, and keeps a choice from one profile to the next", async () => {
    const { page, texts, rows, follow } = await openPage(PROFILES, ["--agent", "openclaw"]);
    expect((await rows("#folders")).map(([profile]) => profile)).toEqual(["large", "small"]);
    await follow("large");
    const listing = 'figure:has-text("skill")';
    const total = (await page.locator(`${listing} figcaption`).textContent()).match(/: ([\d,]+) of/)[1];
    expect((await rows(listing)).reduce((sum, row) => sum + amountOf(row.at(-1)), 0)).toBe(amountOf(total));
    expect((await texts("#summary dd"))[0]).toMatch(/^[\d,]+ tokens$/);

    await page.getByRole("checkbox").press("Space");
    await page.getByLabel("Agent", { exact: true }).press("ArrowDown");
    await page.locator("h1", { hasText: "(small)" }).waitFor();
    await page.reload();
    expect(await page.getByRole("checkbox").isChecked()).toBe(true);
    await page.locator(".box.builtin").first().waitFor();
    expect(await texts("#tokens .legend li")).toEqual(["Your files", "Built into the agent"]);
  });

  test("on a phone and by keyboard, content is near, nothing overflows and no label is sliced", async () => {
    const long = "a-folder-with-a-very-long-name-and-no-slash-to-break-it-at-anywhere";
    const files = { ...MONOREPO, [`${long}/AGENTS.md`]: sections(40, 2, "Internationalization") };
    const { page, texts, shows, follow } = await openPage(files, CODEX, PHONE);
    const width = () => page.evaluate("document.documentElement.scrollWidth");
    const tabsTo = async (selector: string) => {
      let tabs = 0;
      for (; tabs < 40 && (await texts(`${selector} :focus`)).length === 0; tabs++) await page.keyboard.press("Tab");
      return tabs;
    };
    expect(await page.evaluate("getComputedStyle(document.documentElement).backgroundColor")).toBe("rgb(18, 22, 28)");
    expect(await tabsTo("#findings")).toBeLessThanOrEqual(10);
    expect(await width()).toBe(360);

    await follow(long);
    await page.locator(".box span").first().waitFor();
    expect(await tabsTo("#sources")).toBeLessThanOrEqual(5);
    const sliced = await page
      .locator(".treemap > *")
      .evaluateAll(
        (tiles) => tiles.filter((t) => t.scrollWidth > t.clientWidth || t.scrollHeight > t.clientHeight).length,
      );
    expect([sliced, await width()]).toEqual([0, 360]);
    await follow(`${long}/AGENTS.md`);
    await shows(`${long}/AGENTS.md`);
    expect(await width()).toBe(360);
  });

  test("the user's text stays text in every view and in every address", async () => {
    const folder = "a&file=b #%+ é";
    const files = { ...MONOREPO, [`${folder}/AGENTS.md`]: `## ${MARKUP}\n${lines(40, "odd")}` };
    const { page, texts, shows, follow } = await openPage(files, CODEX);
    const markup = () => page.locator("main img, main script").count();
    expect(await markup()).toBe(0);
    await follow(folder);
    await shows(`Codex 0.177.3 in ${folder}`);
    await page.getByTitle(MARKUP).click();
    await page.reload();
    await shows(`${folder}/AGENTS.md`);
    expect(await texts("#line .line")).toEqual([`1## ${MARKUP}`]);
    expect(await markup()).toBe(0);
  });
});
