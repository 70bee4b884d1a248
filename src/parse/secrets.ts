import type { Span, TextFile } from "../files/text-file.ts";

export interface Secret {
  span: Span;
  /** With its article: "a GitHub token". */
  kind: string;
}

/** Each pattern's last group, or else its whole match, is the secret. */
const SHAPES: readonly (readonly [kind: string, pattern: RegExp])[] = [
  ["an Anthropic key", /\bsk-ant-[\w-]{24,400}/dg],
  ["an API key", /\bsk-(?:proj-|svcacct-|admin-|or-v1-)[\w-]{24,400}|\bsk-[A-Za-z0-9]{32,200}/dg],
  ["a GitHub token", /\bgh[pousr]_[A-Za-z0-9]{36,255}|\bgithub_pat_\w{40,255}/dg],
  ["a GitLab token", /\bglpat-[\w-]{20,200}/dg],
  ["a Slack token", /\bxox[abprs]-\d[\w-]{20,200}/dg],
  ["an AWS access key", /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/dg],
  ["a Google API key", /\bAIza[\w-]{35}/dg],
  ["a Stripe key", /\b[rs]k_live_[A-Za-z0-9]{20,200}/dg],
  ["an access token", /\b(?:npm|hf)_[A-Za-z0-9]{34,200}/dg],
  ["a Telegram bot token", /\b\d{8,10}:AA[\w-]{33}/dg],
  [
    "a private key",
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:\s|\\n){1,20}([A-Za-z0-9+/=]{40}[A-Za-z0-9+/=\s\\]{0,8000})/dg,
  ],
];

/** These have no shape of their own, so the value must look random to count. */
const LABELLED: readonly (readonly [kind: string, pattern: RegExp])[] = [
  ["a password", /:\/\/[\w.%-]{1,64}:([^\s@/]{4,200})@(?!localhost|127\.0\.0\.1)/dg],
  ["a credential", /--[\w-]{0,30}(?:key|secret|token|password)["']?,? {0,40}["']?([\w.~+/=][\w.~+/=-]{3,500})/dg],
  ["a bearer token", /\bBearer ([\w.~+/=-]{4,2000})/dg],
  [
    "a credential",
    /(?:api[_ -]?key|secret(?:[_-]?(?:access[_-]?)?key)?|token|passw(?:or)?d|passphrase|_pass|_pwd|密钥|密码)["'`*]{0,2} ?[:=：] ?[*\s]{0,3}["'`]?([\w.~+/=-]{4,500})/dgi,
  ],
];

/** One cheap look, which spares nearly every text the patterns above. */
const HINT =
  /sk[-_]|gh[pousr]_|github_pat|glpat|xox|A[KS]IA|AIza|rk_live|npm_|hf_|:AA|PRIVATE KEY|:\/\/[^/\s]{1,300}@|bearer |key|secret|token|pass|pwd|密钥|密码/i;
const PLACEHOLDER = /x{5}|example|sample|your|placeholder|change.?me|dummy|fake|redacted|abcdef|123456|^\W*\$|\{\{|^</i;

/** Letters and digits that take turns often, as in no word, name or version. */
function looksRandom(value: string): boolean {
  return value.length >= 16 && (value.match(/[a-z]\d|\d[a-z]/gi)?.length ?? 0) >= 3 && !/\.\.\.$|^[./]/.test(value);
}

function isReal(value: string): boolean {
  return !PLACEHOLDER.test(value) && new Set(value).size > 5;
}

export function whereOf(path: string): "prose" | "config" {
  return /\.(?:json\w?|toml)$/.test(path) ? "config" : "prose";
}

/**
 * The credentials in a text, in order. In prose a labelled value counts only if it looks random; in a config,
 * where nobody writes examples, any literal value does.
 */
export function findSecrets(text: string, where: "prose" | "config" = "prose"): Secret[] {
  if (!HINT.test(text)) return [];
  const found: Secret[] = [];
  for (const shapes of [SHAPES, LABELLED]) {
    for (const [kind, pattern] of shapes) {
      for (const match of text.matchAll(pattern)) {
        const value = match.at(-1) as string;
        const isLikely = shapes === SHAPES || (where === "config" ? value.length >= 8 : looksRandom(value));
        if (isLikely && isReal(value)) found.push({ kind, span: match.indices?.at(-1) as Span });
      }
    }
  }
  found.sort((a, b) => a.span[0] - b.span[0]);
  return found.filter(({ span }, index) => span[0] >= (found[index - 1]?.span[1] ?? 0));
}

/** The text with each credential hidden. Lines stay where they are. */
export function redact(text: string, where?: "prose" | "config"): string {
  let shown = "";
  let next = 0;
  for (const { span } of findSecrets(text, where)) {
    shown += text.slice(next, span[0]) + text.slice(...span).replace(/[^\r\n]+/g, "[hidden]");
    next = Math.max(next, span[1]);
  }
  return shown + text.slice(next);
}

/** A file's lines as they may be shown. */
export function redactedLines({ text, path, lineCount }: TextFile): string[] {
  return redact(text, whereOf(path))
    .replace(/^\uFEFF/, "")
    .split(/\r?\n/)
    .slice(0, lineCount);
}
