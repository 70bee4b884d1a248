const WORDS =
  `always never run check the tests build before after each commit keep modules small prefer explicit types over
  casts database migrations live in their package review errors logging requests handlers validate input with schemas
  \`npm test\` \`src/index.ts\` **required** (see below) i18n tenantId OAuth2 idempotent, queue-based; re-export.`.split(
    /\s+/,
  );

const NAMES = ["billing", "catalog", "search", "auth", "ledger", "notify", "exports", "tenants"];

/** Markdown as instruction files have it: lists, tables, code, comments, links, handles and scoped packages. It differs with the seed. */
export function prose(bytes: number, seed: number): string {
  let state = seed * 7919 + 1;
  const below = (limit: number): number => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  const words = (length: number): string => Array.from({ length }, () => WORDS[below(WORDS.length)]).join(" ");
  const name = (): string => `${NAMES[below(NAMES.length)]}-${below(90)}`;
  const times = (length: number, line: () => string): string => Array.from({ length }, line).join("");
  const blocks = [
    () => times(6, () => `- ${words(14)}\n`),
    () =>
      `${words(12)} with **@acme/${name()}** ${words(10)}.\nAsk @team-${name()} about \`@acme/${name()}\` ${words(8)}.\n`,
    () =>
      `| Package | Owner | Use |\n|---|---|---|\n${times(5, () => `| @acme/${name()} | @team-${name()} | ${words(6)} |\n`)}`,
    () =>
      `\`\`\`ts\nimport { run } from "@acme/${name()}";\n${times(3, () => `await run("${name()}", { retries: ${below(9)} });\n`)}\`\`\`\n`,
    () => `<!-- ${words(9)} -->\n\n${words(16)}, as [the guide](https://example.com/${name()}) says.\n`,
    () => times(4, () => `1. **${name()}**: ${words(11)}\n`),
  ];
  let text = "";
  for (let block = 0; text.length < bytes; block++)
    text += `${block % 3 === 0 ? `\n## Part ${block / 3}\n` : ""}\n${blocks[below(blocks.length)]?.()}`;
  return text;
}
