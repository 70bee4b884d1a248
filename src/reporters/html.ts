import { readFileSync } from "node:fs";
import { builtPath } from "../base/built.ts";
import { hexDigest } from "../base/hash.ts";
import type { PageData, PageFacts } from "../findings/page-data.ts";
import { redactAll } from "../parse/secrets.ts";
import { overviewOf } from "./html-overview.ts";

const allowed = (text: string): string =>
  `'sha256-${Buffer.from(hexDigest("sha256", text), "hex").toString("base64")}'`;

/** One file that can make no request. The user's text is only ever data, which the script puts into text nodes. */
export function formatHtml({ lint, plan, files, ...facts }: PageFacts): string {
  const [script, style] = ["js", "css"].map((ending) => readFileSync(builtPath(`page.${ending}`), "utf8")) as [
    string,
    string,
  ];
  // The lines of the files come with their secrets hidden already.
  const shown: PageData = { ...redactAll({ ...facts, ...overviewOf(lint, plan) }), files };
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; script-src ${allowed(script)}; style-src ${allowed(style)}">
<link rel="icon" href="data:,">
<title>agent-budget</title>
<style>${style}</style>
</head>
<body>
<noscript>This report needs JavaScript. "agent-budget lint" and "agent-budget report" print the same as text.</noscript>
<script id="data" type="application/json">${JSON.stringify(shown).replaceAll("<", "\\u003c")}</script>
<script>${script}</script>
</body>
</html>
`;
}
