import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, type BrowserContextOptions, chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";
import { cli, repositoryWith } from "./support/cli.ts";

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find((path) => existsSync(path));
const NEEDS_BROWSER = "the browser tests of the HTML report need chromium on the PATH.";

let browser: Browser;

/** Tests that share one browser. Without one they fail in CI, and skip elsewhere. */
export function inBrowser(tests: () => void) {
  const skips = !executablePath && !process.env.CI;
  if (skips) process.stderr.write(`\nSKIPPED: ${NEEDS_BROWSER}\n\n`);
  describe.skipIf(skips)("in Chromium", () => {
    beforeAll(async () => {
      if (!executablePath) throw new Error(`CI is set, and ${NEEDS_BROWSER}`);
      const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
      browser = await chromium.launch({ executablePath, args });
    });
    afterAll(() => browser?.close());
    tests();
  });
}

/** Opens the page of a repository. The test fails if the page logs anything, throws or makes a request. */
export async function openPage(files: Record<string, string>, args: string[] = [], options?: BrowserContextOptions) {
  const root = repositoryWith(files);
  expect(await cli(root, ["report", ...args, "--format", "html", "--output", "page.html"])).toMatchObject({ code: 0 });
  const url = pathToFileURL(`${root}/page.html`).href;
  const page = await browser.newPage(options);
  const surprises = [];
  page.setDefaultTimeout(10_000);
  page.on("console", (message) => surprises.push(message.text()));
  page.on("pageerror", (error) => surprises.push(error.message));
  page.on("request", (request) => !request.url().startsWith(url) && surprises.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(surprises).toEqual([]);
  });
  await page.goto(url);
  const texts = (selector: string) => page.locator(selector).allTextContents();
  return {
    root,
    page,
    texts,
    /** The cells of each row, shown or folded. */
    rows: (selector: string) =>
      page
        .locator(`${selector} tbody tr`)
        .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent))),
    /** Waits for the view with this heading. */
    shows: (heading: string) => page.getByRole("heading", { level: 1, name: heading, exact: true }).waitFor(),
    follow: (name: string) => page.getByRole("link", { name, exact: true }).first().press("Enter"),
  };
}
