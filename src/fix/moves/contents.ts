import type { TextFile } from "../../files/text-file.ts";
import { textOfBlock } from "../../parse/markdown-blocks.ts";
import type { Section } from "../../parse/markdown-sections.ts";
import { blocksIn, DATE } from "./pieces.ts";

/** What a heading says of its section, in English and Chinese. */
export const TITLES = {
  generalOrders:
    /^\W*(?:\d+\W+)?(?:(?:absolute|critical|core|general|global|golden|ground|hard|important|key|mandatory|standing)\s+)?(?:always|never|ask first|must(?: not)?|do not|don['’]ts?|rules|orders|prohibitions|principles|constraints|boundaries|red lines|non-negotiables?|security|safety|重要规则|核心规则|规则|規則|红线|紅線|禁止事项|安全)\W*$/i,
  orders:
    /\b(?:rules?|always|never|must|critical|mandatory|important|security|safety|constraints|boundaries|guard(?:rail)?s|prohibitions|red lines|non-negotiables?|do not|don['’]ts?|principles|polic(?:y|ies)|code style)\b|代码规范|规则|規則|必须|禁止|红线|紅線|约束|原则|安全/i,
  role: /^\W*(?:(?:your|my|the|agent['’]s|agent)\s+)?(?:role|identity|persona|mission|responsibilities|who (?:you are|i am)|角色|身份|职责|職責)\W*$/i,
  /** Under another heading, these speak of that topic alone. */
  topicOrders: /^\W*(?:rules|principles|constraints|规则|規則)\W*$/i,
  standing:
    /\b(?:identity|preferences?|goals?|about (?:me|you|the user)|current|to-?dos?|next actions|rules|principles)\b|身份|偏好|目标|关于用户|当前|待办|规则|原则|铁律/i,
  build:
    /\b(?:build(?:ing)?|tests?|testing|commands?|lint(?:ing)?|validation|verification|set-?up|quick ?start)\b|构建|建置|测试|測試|命令/i,
  index: /\b(?:rout(?:er|ing)|index|map|where to|further reading|see also)\b|索引|导航|路由/i,
  history:
    /\b(?:history|changelog|(?:decision|change|work|daily) log|archived?|retrospectives?|postmortems?)\b|历史|歷史|更新记录|更新日志/i,
  reference:
    /\b(?:references?|examples?|appendix|glossary|structure|layout|benchmarks?|troubleshooting|faq)\b|参考|示例|附录/i,
};

/** "Never" and "always" give an order at the start of a clause or in capitals. Elsewhere they mostly describe. */
const ORDER =
  /\b(?:must|shall|mandatory|forbidden|prohibited)\b|(?:^\s*|[-*_.:;,—|]\s*|\b(?:and|but|should|you|we)\s+)(?:never|always|do not|don['’]t)\b|必须|必須|务必|務必|禁止|严禁|嚴禁|不得|不要|不能|切勿|绝不|絕不|永远|永遠|始终|始終|总是|總是|一律/gi;
const LOUD_ORDER = /\b(?:NEVER|ALWAYS)\b/;
const HINT = /\b(?:never|always)\b/i;
const BUILD_COMMAND =
  /(?:^|`|\$ |&& | -m )\s*(?:(?:npm|pnpm|yarn|bun|npx|make|just|cargo|go|dotnet|mvn|(?:\.\/)?gradlew?|uv|poetry|bazel|cmake|swift|mix|bundle)\b[^`\n]{0,60}?\b(?:test|build|lint|check|typecheck|install|compile)|pytest|tox|make\b)/m;
const LIST_ITEM = /^\s*(?:[-+*]|\d+[.)]) /;
const PATH_ITEM = /^\s*(?:[-+*]|\d+[.)]) +[*[`]*[\w.@<{-]*\/[\w./*<>{}[\]@-]*/;
const ROUTE = /\.mdc?\b/;

/** What a section holds, without its subsections. */
export interface Contents {
  /** The characters of each kind of reference. */
  makeup: Record<"a table" | "long examples" | "a list of paths" | "dated notes", number>;
  /** Outside code, and not blank. */
  lines: number;
  orders: number;
  /** Lines that may or may not give an order. */
  hints: number;
  /** Rows and list items that name a Markdown file. */
  routes: number;
  hasCommand: boolean;
}

function kindOf(line: string): keyof Contents["makeup"] | undefined {
  if (/^\s*\|/.test(line)) return "a table";
  if (PATH_ITEM.test(line)) return "a list of paths";
  return DATE.test(line) ? "dated notes" : undefined;
}

export function contentsOf(file: TextFile, { first, last }: Section): Contents {
  const makeup = { "a table": 0, "long examples": 0, "a list of paths": 0, "dated notes": 0 };
  const contents = { makeup, lines: 0, orders: 0, hints: 0, routes: 0, hasCommand: false };
  for (const block of blocksIn(file, first, last)) {
    const text = textOfBlock(file, block);
    if (block.kind === "comment" || block.kind === "heading") continue;
    contents.hasCommand ||= BUILD_COMMAND.test(text);
    if (block.kind === "code") makeup[/[├└]/.test(text) ? "a list of paths" : "long examples"] += text.length;
    if (block.kind === "code") continue;
    for (const line of text.split("\n").filter((each) => each.trim())) {
      const kind = kindOf(line);
      if (kind) makeup[kind] += line.length + 1;
      const orders = line.match(ORDER)?.length ?? Number(LOUD_ORDER.test(line));
      contents.orders += orders;
      contents.hints += Number(!orders && HINT.test(line));
      contents.routes += Number(ROUTE.test(line) && (kind === "a table" || LIST_ITEM.test(line)));
      contents.lines++;
    }
  }
  return contents;
}
