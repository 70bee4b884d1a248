import { createHash, generateKeyPairSync } from "node:crypto";
import { expect, test } from "vitest";
import { quote } from "../../src/base/words.ts";
import { TextFile } from "../../src/files/text-file.ts";
import { findSecrets, redact, redactAll, redactedLines, redactValue } from "../../src/parse/secrets.ts";

const BASE62 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const drawn = (length: number, seed = 0, letters = BASE62) =>
  [...createHash("shake256", { outputLength: length }).update(`${seed}`).digest()]
    .map((byte) => letters[byte % letters.length])
    .join("");

const KEYS: Record<string, (seed?: number) => string> = {
  github: (seed) => `ghp_${drawn(36, seed)}`,
  anthropic: (seed) => `sk-ant-api03-${drawn(95, seed, `${BASE62}-_`)}`,
  hexadecimal: (seed) => `sk-${drawn(32, seed, "0123456789abcdef")}`,
  aws: (seed) => `AKIA${drawn(16, seed, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567")}`,
  google: (seed) => `AIza${drawn(35, seed)}`,
  stripe: (seed) => `sk_live_${drawn(24, seed)}`,
  gitlab: (seed) => `glpat-${drawn(20, seed)}`,
};

test.each(Object.entries(KEYS))("%s keys are nearly all found, and all hidden", (_, keyOf) => {
  const keys = Array.from({ length: 500 }, (_, seed) => keyOf(seed));
  expect(keys.filter((key) => findSecrets(key).length === 0).length).toBeLessThan(15);
  expect(keys.filter((key) => redact(`docs/old_${key}.md`) !== "docs/old_[hidden].md")).toEqual([]);
});

test.each(Object.entries(KEYS))("what a message's cut leaves of a %s key is hidden", (_, keyOf) => {
  for (let kept = 16; kept < keyOf().length; kept++) expect(redact(quote(keyOf(), kept))).toBe('"[hidden]…"');
});

test.each(["ed25519", "rsa"])("a private %s key is found and hidden", (type) => {
  const { privateKey } = generateKeyPairSync(type as "rsa", { modulusLength: 1024 });
  const pem = privateKey.export({ type: "pkcs8", format: "pem" }).toString();
  expect(redact(pem)).toMatch(/^-+BEGIN PRIVATE KEY-+\n(\[hidden\]\n)+-+END PRIVATE KEY-+\n$/);
});

test.each([
  'const API_KEY = "sk_live_abc123xyz789";',
  `sk_${"live"}_abc123xyz789def456ghi012`,
  "token: a1b2c3d4e5f6g7h8i9j0",
  "token: 9z8y7x6w5v4u3t2s1r",
  "secret = k9x2k9x2k9x2m7q4k9x2k9x2",
  "api_key: my2nd4pp-super-s3cret-value-goes-in-there",
  `ghp_${"ThisIsNotARealTokenJustForTheDocs123"}`,
  `ghp_${drawn(44)}`,
  `sk-ant-api03-${"put-the-value-from-the-console-in-this-spot"}`,
  `sk-ant-api03-${drawn(50)}...`,
  `api_key = "sk_test_${drawn(24)}"`,
  "token: 550e8400-e29b-41d4-a716-446655440000",
  "Authorization: Bearer eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9",
])("%s is a placeholder", (text) => expect(findSecrets(text)).toEqual([]));

// « and » mark what must be hidden.
const check = (where: "prose" | "config") => (marked: string) => {
  const shown = marked.replace(/«[^»]*»/g, (secret) => secret.slice(1, -1).replace(/[^\r\n]+/g, "[hidden]"));
  expect(redact(marked.replace(/[«»]/g, ""), where)).toBe(shown);
  expect(redact(shown, where)).toBe(shown);
};

test.each([
  'OPENAI_KEY = "«sesame»"',
  '{ "GITHUB_PAT": "«sesame»", "model": "gpt-5" }',
  'DB_PASSWORD = "«p@ss \\"w0rd\\" #1»" # mine',
  "{ botToken: '«open sesame»', every: '5m' }",
  'password = """«\nopen\nsesame»"""',
  '"Authorization": "«Basic dXNlcjpwdw==»"',
  'args = ["-H", "Authorization: «Custom a b»", "-v"]',
  'args = ["--api-key", "«a b»", "--token=«sesame»", "--no-auth", "x", "--auth", "--verbose"]',
  '"args": [\n  "--password",\n  "«sesame»"\n]',
  'args = ["-e", "DB_PASS=«open sesame»", "EMPTY_KEY=", "image"]',
  'command = "run --token «sesame» --fast"',
  'url = "redis://:«sesame»@host:6379"',
  'url = "postgres://me:«p@ss/w0rd»@localhost/app"',
  'url = "https://host:8080/mcp?tools=all&key=«sesame»&v=1"',
  'url = "https://host/s/«a1b2c3d4e5f6a7b8c9d0e1»/mcp"',
  '"apiKeys": ["«one»", "«two»"], "next": ["three"]',
  '"credentials": { "value": "«sesame»" }',
  "db:\n  password: «open sesame»\n  port: 5432",
  "secret: |\n  «open»\n  «sesame»\nnext: 1",
  "args:\n  - --token\n  - «sesame»\n  - run",
  "export STRIPE_KEY=«open sesame»\r\nPORT=3000",
  '"password": «123456», "maxTokens": 4096, "isolatedSession": true',
  'tool_output_token_limit = 9000\nsession = { scope = "main" }\nTOKEN = "$GITHUB_TOKEN"',
])("in a config: %j", check("config"));

test.each([
  "Run DB_PASSWORD=«p@ss» make, or set `GITHUB_PAT=«sesame»`.",
  "curl -H 'Authorization: «Basic dXNlcjpwdw==»' https://host?api_key=«sesame»",
  "The password: «hunter2»",
  '"Use redis://:«sesa»…"',
  `model cannot be "«${drawn(32)}»".`,
  "## Token: how it works",
  'Authorization: who may do what. Sort with key: "name".',
  'unknown key "budgt". Set MAX_MCP_OUTPUT_TOKENS=25000 or heartbeat.isolatedSession: true.',
  "http://localhost:3000/@me and git@github.com:owner/repo.git",
])("in prose: %j", check("prose"));

test("a result keeps its paths, hashes and numbers", () => {
  const ordinary = [
    "skills/sk-learn-pipeline-for-beginners/SKILL.md",
    `/builds/${drawn(30)}/repo`,
    "src/OAuth2ClientCredentialsV3Provider.md",
    "docs/asia-pacific/npm_config_registry.md",
    "8c6a83752b0c4e1f9d2a7b3c5e6f8a9b0c1d2e3f",
    `sha512-${drawn(86)}==`,
    "us.anthropic.claude-3-5-sonnet-20241022-v2:0",
    "a GitHub token 3f2a",
  ];
  const key = KEYS.github?.() as string;
  expect(redactAll({ ordinary, deep: [{ [key]: `@${key}`, line: 3, profile: null }] })).toEqual({
    ordinary,
    deep: [{ "[hidden]": "@[hidden]", line: 3, profile: null }],
  });
});

test("an edit hides what it would write under a secret's name, and stays whole otherwise", () => {
  const edits = (secret: string) => [
    { path: "config.toml", key: ["env", "OPENAI_KEY"], value: secret },
    { path: "config.toml", key: ["servers", "db"], value: { password: secret, port: 5432 } },
    { path: "config.toml", key: ["tool_output_token_limit"], value: 9000 },
    { path: "config.toml", key: ["token"], value: undefined },
    { path: "config.yaml", span: [0, 4], text: `password: ${secret}` },
    { path: ".env", content: `SESSION_KEY = ${secret}\n` },
  ];
  expect(redactAll({ edits: edits("open sesame") })).toStrictEqual({ edits: edits("[hidden]") });
});

test("a table keeps its settings and loses its secrets", () => {
  const table = (secret: string) => ({
    args: ["--token", secret, "--port", "80"],
    env: { OPENAI_KEY: secret, MAX_TOKENS: "100", GITHUB_PAT: "$PAT" },
    url: `redis://:${secret}@host`,
    secrets: { first: secret },
    isolatedSession: true,
  });
  expect(redactValue(["servers", 0], table("sesame"))).toEqual(table("[hidden]"));
  expect(redactValue(["headers", "Authorization"], "Basic abc")).toBe("[hidden]");
});

test.each([".env", "deploy/prod.env", ".env.local", "variables.txt"])("%s shows no value", (path) => {
  const lines = redactedLines(new TextFile(path, "\uFEFFHOST=db\r\n# OLD=one\nexport NOTE='a b'\n"));
  expect(lines).toEqual(["HOST=[hidden]", "# OLD=[hidden]", "export NOTE=[hidden]"]);
});

test("a value of several lines and a file of bare credentials are hidden whole", () => {
  expect(redactedLines(new TextFile(".env", 'A="one\ntwo"\nB=\n'))).toEqual(["A=[hidden]", "[hidden]", "B="]);
  expect(redactedLines(new TextFile("/home/me/.pgpass", "db:5432:app:me:sesame\n"))).toEqual(["[hidden]"]);
});
