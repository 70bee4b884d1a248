/** How a vendor's count relates to o200k. The factors and their sources are in docs/accuracy.md. */
export interface Tokenizer {
  name: string;
  /** For English Markdown. */
  factor: number;
}

const O200K: Tokenizer = { name: "o200k", factor: 1 };
const OLDER_CLAUDE: Tokenizer = { name: "Claude up to 4.6", factor: 1.2 };
const NEWER_CLAUDE: Tokenizer = { name: "Claude from 4.7", factor: 1.6 };
const GEMINI: Tokenizer = { name: "Gemini", factor: 1.1 };

export function tokenizerOf(model: string | undefined): Tokenizer {
  if (model?.includes("gemini")) return GEMINI;
  if (!model || !/claude|opus|sonnet|haiku/.test(model)) return O200K;
  const [, major, minor = "0"] = /-(\d)(?:[-.](\d))?(?!\d)/.exec(model) ?? [];
  return Number(`${major}.${minor}`) < 4.7 ? OLDER_CLAUDE : NEWER_CLAUDE;
}
