import { oncePer } from "../../src/base/collections.ts";
import type { Place, TextFile } from "../../src/files/text-file.ts";
import { blocksOf } from "../../src/parse/markdown-blocks.ts";
import { type Section, sectionsOf } from "../../src/parse/markdown-sections.ts";
import { isInCode } from "../../src/parse/markdown-tree.ts";
import { isInExample } from "../shared/prose.ts";
import { COMMAND_HINT, type Unbounded, unboundedCommand } from "./verbose-commands.ts";

/** A place where the reader is told to run a command that has no bound. */
export interface InstructedCommand {
  at: Place;
  command: Unbounded;
}

const MAX_LINE_LENGTH = 1000;
const MAX_LEAD_IN_LINES = 40;

/** A verb of command that opens a clause. Chinese puts no subject or space before one. */
const TELLS =
  /(?:^[\s\uFEFF>*_+\d.)[\]-]*|[,:][\s*_]+|\b(?:always|first|then|and|please|must|should|sure to)[\s*_]+)(?:run|execute|use|check|read|review|inspect)\b|\b(?:start|begin)\b[\w ]{0,30} by running\b|(?:运行|運行|执行|執行|使用|先用|请用|請用|查看)/gim;
/** What may stand between that verb and the command: "run `a` and", "check the history with", "read the output of". */
const LEADS_TO_COMMAND =
  /^(?:[\s,:*_、，：和与與及]|``|\b(?:and|or|then|the|command)\b)*$|^[\w\s-]{1,40}(?:\b(?:with|using|via|output of)\s+|[(:]\s*)$/i;
/** Words that forbid, merely allow or describe. */
const DENIES =
  /\b(?:never|not|no|\w+n['’]t|dont|cannot|avoid\w*|without|instead|rather|forbid\w*|prohibit\w*|banned|blocked|den(?:y|ied)\w*|bad|wrong|anti-?patterns?|mistakes?|pitfalls?|(?:dis)?allow\w*|permi[st]\w*|\w*approv\w*|whitelist\w*|safe|may|can|free to|(?:scripts?|hooks?|we|they|users|humans) (?:\w+ )?(?:runs?|uses?))\b|[❌✗🚫⛔勿别別]|不[要得能可准应應用许許]|禁止|严禁|嚴禁|避免|而非|而不是|无需|無需|允许|允許|可以|白名单|错误|錯誤|[会會](?:自[动動])?(?:运行|運行|执行|執行|使用)/iu;
/** Words that give the bound in prose. */
const BOUNDS =
  /\b(?:limit\w*|bound\w*|head|tail|pipe\w*|between|since|range|only|sparingly|at most|(?:last|latest|first) (?:\d+|few|ten|five))\b|(?:^|[\s`])(?:-n|-\d|--(?:max-count|tail))|\bwith `-|限制|加上|最多|[近前] ?\d/i;
const FENCE = /^\s*(?:```|~~~)/;
const ITEM = /^\s*(?:[-*+]|\d+[.)])\s+/;
const SENTENCE_END = /[.!?;][*_]*\s|[。！？；]/;
/** A code span, or the one command that is clear without backticks. */
const MENTION =
  /`([^`]+)`|(?<=run |[运運执執]行 ?)git log(?=[.,]?$|[.,] | (?:before|first|to)\b| ?[\u3000-\u9FFF，])/gi;

const withoutCode = (text: string): string => text.replace(/`[^`]*`/g, "``");

/** The line that introduces the list or code block around a line: the nearest prose, or an item that ends in a colon. */
function leadIn(file: TextFile, line: number, isFenced: boolean): string {
  let isInside = isFenced;
  for (let above = line - 1; above > 0 && line - above < MAX_LEAD_IN_LINES; above--) {
    const text = file.line(above).slice(0, MAX_LINE_LENGTH).trimEnd();
    if (FENCE.test(text)) isInside = !isInside;
    else if (isInside || text === "") continue;
    else if (/[:：][*_]*$/.test(text) || !(ITEM.test(text) || /^\s/.test(text))) return text;
  }
  return "";
}

/** The titles of the section that holds a line, and of those around it. */
function titlesOver(file: TextFile, line: number): string[] {
  let open: Section[] = [];
  for (const section of sectionsOf(file).filter(({ first }) => first <= line)) {
    open = [...open.filter(({ level }) => level < section.level), section];
  }
  return open.map(({ title }) => title);
}

function toldCommandsOn(file: TextFile, line: number): InstructedCommand[] {
  const text = file.line(line);
  if (text.length > MAX_LINE_LENGTH || !COMMAND_HINT.test(text)) return [];
  const start = file.offsetOf(line);
  const block = blocksOf(file).find(({ last }) => line <= last);
  if (!block || block.kind === "comment" || block.kind === "frontmatter") return [];
  const isFenced = !text.includes("`") && isInCode(file, start + text.search(COMMAND_HINT));
  const mentions = [...text.matchAll(isFenced ? /\S.*/g : MENTION)];
  return mentions.flatMap(({ 0: whole, 1: written = whole, index }) => {
    const command = unboundedCommand(written);
    if (!command) return [];
    const offset = start + index;
    const introduction = withoutCode(leadIn(file, line, isFenced));
    // A sentence may be wrapped over several lines of its block.
    const from = isFenced ? offset : Math.max(file.offsetOf(block.first), offset - MAX_LINE_LENGTH);
    const before = withoutCode(file.text.slice(from, offset)).split(SENTENCE_END).at(-1) ?? "";
    const rest = isFenced ? text.slice(index) : file.text.slice(offset + whole.length, file.offsetOf(block.last + 1));
    const after = rest.slice(0, MAX_LINE_LENGTH).split(SENTENCE_END)[0] ?? "";
    const standsAlone = before.replace(ITEM, "").trim() === "";
    const isTold = standsAlone
      ? /[:：][*_]*$/.test(introduction) && introduction.search(TELLS) >= 0 && !BOUNDS.test(introduction)
      : [...before.matchAll(TELLS)].some((verb) => LEADS_TO_COMMAND.test(before.slice(verb.index + verb[0].length)));
    const isListed = isFenced || ITEM.test(file.line(block.first)) || block.first < line || standsAlone;
    const comment = isFenced ? file.line(line - 1) : "";
    const context = [before, withoutCode(after), isListed ? introduction : "", comment, ...titlesOver(file, line)];
    const isExcused = context.some((words) => DENIES.test(words)) || BOUNDS.test(`${before} ${after}`);
    return isTold && !isExcused && !isInExample(file, offset) ? { at: file.placeAt(offset), command } : [];
  });
}

export const instructedCommandsOf = oncePer((file: TextFile): InstructedCommand[] =>
  COMMAND_HINT.test(file.text)
    ? Array.from({ length: file.lineCount }, (_, index) => toldCommandsOn(file, index + 1)).flat()
    : [],
);
