import { once, oncePer } from "../../src/base/collections.ts";
import type { Place, TextFile } from "../../src/files/text-file.ts";
import { isInCode } from "../../src/parse/markdown-tree.ts";
import { isInExample } from "../shared/prose.ts";

/** A label and a value that something rewrites. A date without such a label is prose. */
export interface Stamp {
  at: Place;
  label: string;
  what: "time" | "id" | "counter" | "placeholder" | "hand-kept date";
}

const DATE = String.raw`\d{4}\s?[-/.年]\s?\d{1,2}(?:\s?[-/.月]\s?\d{1,2}日?)?|\d{1,2}[/.]\d{1,2}[/.]\d{4}|(?:\w+day,? )?(?:\d{1,2} )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?,? (?:\d{1,2}\w{0,2},? )?\d{4}`;
const TIME = String.raw`(?:(?:${DATE})[ T,]{0,3}(?:at )?)?\d{1,2}:\d\d|\d{10,13}\b`;
const PLACEHOLDER = String.raw`\{\{[^{}\n]{1,40}\}\}|\$\{[^{}\n]{1,40}\}|\$\(date\b|<%=|\$[A-Z_]{3,}|\{\w{3,30}\}`;
const ID = String.raw`(?=[\w-]{0,40}\d)[\w-]{6,}`;

const CLOCK_LABEL = String.raw`current (?:date and time|date/time|date|time|datetime|timestamp)|today(?:'s|’s) date|today(?= is)|(?:last |auto-?)?generated(?: by [\w@/.-]{1,40})?|(?:build|generation) (?:time|date)|last (?:run|heartbeat|sync(?:ed)?|check(?:ed)?(?= at|:))|timestamp|[当當]前(?:时间|時間|日期)|今天(?:的)?日期|今天(?=是)|现在时间|(?:自动|自動)?生成(?:时间|時間|日期|于|於)|时间戳|時間戳|上次(?:运行|心跳|同步|检查)(?:时间)?`;
const ID_LABEL =
  "(?:session|request|run|build|trace|conversation)[ _-]?id|current commit|(?:会话|會話|请求|請求|运行|构建) ?(?:id|编号|編號)";
const COUNTER_LABEL =
  "(?:session|run|message|turn|heartbeat|request)[ _-](?:count|counter|number)|build number|(?:会话|會話|运行|運行|心跳)(?:次数|次數|计数)";
const KEPT_LABEL =
  "last[ _-]?(?:updated?|modified|edited)|updated|(?:最[后後近]|上次)(?:更新|修改)(?:时间|時間|日期|于|於)?|更新(?:时间|時間|日期|于|於)";

/** A label opens a line, a comment, a table cell or a sentence. */
const BEFORE_LABEL = String.raw`(?:^|<!--|[|(（。·]|\. |\bfile (?:was|is))[\s\uFEFF>*_#+-]*(?:the )?`;
const OPENING = new RegExp(`${BEFORE_LABEL}$`, "i");
const JOINER = String.raw`[*_ ]{0,4}(?:(?:at|on|is)\b|是|为|為)?[*_ ]{0,4}[:：=|]?[*_ "'#]{0,6}`;

interface Shape {
  what: Stamp["what"];
  /** Every match has this. A pattern takes milliseconds to compile, which most runs are thus spared. */
  hint: RegExp;
  pattern: RegExp;
}

function shape(what: Stamp["what"], label: string, value: string, hint = label): Shape {
  return { what, hint: new RegExp(hint, "i"), pattern: new RegExp(`(${label})${JOINER}(?:${value})`, "i") };
}

/** The first that matches decides. */
const shapes = once((): readonly Shape[] => [
  shape("placeholder", `${CLOCK_LABEL}|${ID_LABEL}|${COUNTER_LABEL}|${KEPT_LABEL}`, PLACEHOLDER, PLACEHOLDER),
  shape("time", CLOCK_LABEL, `${TIME}|${DATE}`),
  shape("id", ID_LABEL, ID),
  shape("counter", COUNTER_LABEL, String.raw`\d+(?=[*_\s|.。]*$|\s*-->)`),
  shape("time", KEPT_LABEL, TIME),
  shape("hand-kept date", KEPT_LABEL, DATE),
]);

/** Every stamp has one of these. It is cheap to compile and to run, so that a file with no stamp costs little. */
const HINT =
  /\d{4}|\d:\d\d|[{$%]|(?:id|commit|count|counter|number|[号號数數])[*_ ]{0,4}(?:[:：=|]|is | #?(?=\d))[*_ "'#]{0,6}[\w-]{0,40}\d/gi;
/** An opening, and the start of a label. */
const LABEL_HINT = new RegExp(
  `${BEFORE_LABEL}(?:current|today|last|auto|generat|build|timestamp|session|request|run|trace|conversation|message|turn|heartbeat|updated|[当當今现自生时時上会會请請运運构心最更])`,
  "i",
);
const MAX_LINE_LENGTH = 300;

function stampOn(file: TextFile, line: number): Stamp | undefined {
  const text = file.line(line).slice(0, MAX_LINE_LENGTH);
  if (!LABEL_HINT.test(text)) return undefined;
  for (const { what, hint, pattern } of shapes()) {
    const match = hint.test(text) && pattern.exec(text);
    if (!match || !OPENING.test(text.slice(0, match.index))) continue;
    const offset = file.offsetOf(line) + match.index;
    return isInCode(file, offset) || isInExample(file, offset)
      ? undefined
      : { at: file.placeAt(offset), label: match[1] ?? "", what };
  }
  return undefined;
}

export const stampsOf = oncePer((file: TextFile): Stamp[] => {
  const lines = new Set(Array.from(file.text.matchAll(HINT), ({ index }) => file.placeAt(index).line));
  return [...lines].flatMap((line) => stampOn(file, line) ?? []);
});
