import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { describe, expect, onTestFinished, test } from "vitest";
import { cli, repositoryWith } from "./support/cli.ts";
import { lines } from "./support/text.ts";

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find((path) => existsSync(path));
if (!executablePath)
  process.stderr.write("\nSKIPPED: the browser test of the HTML report needs chromium on the PATH.\n\n");

const SECRET = "q7Zk2mV9xR4tB8nLw3Hc";
const MARKUP = '</script><img src="missing.png" onerror="console.error(1)">';
const FILES = {
  "AGENTS.md": `## ${MARKUP}\npassword: ${SECRET}\n${lines(640)}`,
  "CLAUDE.md": "@AGENTS.md\n",
  "api/AGENTS.md": `## Handlers\n${lines(13, "api")}## Refunds\nNever refund twice.\n`,
};

async function writePage() {
  const root = repositoryWith(FILES);
  await cli(root, ["report", "--format", "html", "--output", "page.html"]);
  return pathToFileURL(`${root}/page.html`).href;
}

test("the page holds no secret, no markup of the user's and no absolute path", async () => {
  const root = repositoryWith(FILES);
  const { stdout } = await cli(root, ["report", "--format", "html"]);
  expect(stdout).toContain("Never refund twice.");
  for (const text of [SECRET, "<img", root]) expect(stdout).not.toContain(text);
});

describe.skipIf(!executablePath)("in Chromium", () => {
  test("switches agent and folder, opens a file and finds a lost line, by keyboard and at phone width", async () => {
    const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
    const browser = await chromium.launch({ executablePath, args });
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 375, height: 700 }, colorScheme: "dark" });
    const url = await writePage();
    const surprises = [];
    page.on("console", (message) => surprises.push(message.text()));
    page.on("pageerror", (error) => surprises.push(error.message));
    page.on("request", (request) => request.url() !== url && surprises.push(request.url()));
    await page.goto(url);
    const headline = () => page.getByRole("status").textContent();
    const focused = () => page.locator(":focus").textContent();

    await page.keyboard.press("Tab");
    await page.keyboard.press("ArrowDown");
    expect(await page.locator("dl").textContent()).toContain("claude-");
    await page.keyboard.press("ArrowUp");
    expect(await headline()).toContain("nothing is cut");
    await page.keyboard.press("Tab");
    await page.keyboard.press("ArrowDown");
    expect(await headline()).toContain("1 source loses text");

    await page.locator("summary", { hasText: "api/AGENTS.md" }).press("Enter");
    await page.getByRole("button", { name: "Go to the first lost line" }).press("Enter");
    expect(await focused()).toMatch(/^✕ \d+/);
    expect(await page.locator(".lost del").last().textContent()).toBe("Never refund twice.");

    await page.getByRole("button", { name: MARKUP }).press("Enter");
    expect(await focused()).toBe(`1## ${MARKUP}`);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(375);
    expect(surprises).toEqual([]);
  });
});
