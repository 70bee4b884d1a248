import { expect, test } from "vitest";
import { lint } from "../support/memory.ts";
import { ruleTable } from "../support/rule-table.ts";
import { lines } from "../support/text.ts";

// Put together here, so that no scanner takes this file for a leak.
const random = "q7Zk2mV9xR4tB8nLw3Hc6Jd1Fs5Gy0PaE2uT";
const token = ["ghp", random].join("_");
const row = (text: string, ...says: string[]) => ({
  files: { "AGENTS.md": `# Setup\n${text}\n` },
  finds: says.length ? ["AGENTS.md:2 error"] : [],
  says,
});

const imported = (path: string, text: string, ...lines: number[]) => ({
  files: { "CLAUDE.md": `@${path}\n`, [path]: text },
  finds: lines.map((line) => `${path}:${line} error`),
});

ruleTable("secret-in-prompt", {
  placeholders: row(`API_KEY=your-key-here, sk-ant-${"x".repeat(40)}, AKIAIOSFODNN7EXAMPLE, token: \${GITHUB_TOKEN}`),
  "names that are no values": row("token: refreshTokenRotationPolicy, secret = config.oauth2.clientSecret"),
  "a local database": row("postgres://app:postgres@localhost:5432/app"),
  "a commit": row("Since 8c6a83752b0c4e1f9d2a7b3c5e6f8a9b0c1d2e3f the key is optional."),
  "a line that is not sent": { files: { "AGENTS.md": `${lines(700)}${token}\n` } },
  "a token": row(`Use ${token}.`, "a GitHub token"),
  "a labelled value": row(`密码：${random}`, "a credential"),
  "a password in a URL": row(`postgres://app:${random}@db.internal/app`, "a password"),
  "a placeholder in code": row('const API_KEY = "sk_live_abc123xyz789";'),
  "an imported .env": imported(".env", `PORT=3000\nDB_PASSWORD="p@ssW0rd!x9"\nOPENAI_KEY=${random}\n`, 2, 3),
  "variables under another name": imported("vars.txt", "REDIS_URL=redis://:Tr0ub4dor-3@cache.internal\n", 1),
  "an .env without secrets": imported(
    ".env",
    `PORT=3000\nJWT_SECRET=dev-secret\nDB_PASSWORD=postgres\nCACHE_KEY=users-v2\nNEXT_PUBLIC_MAP_KEY=${random}\n`,
  ),
  "a template": imported("example.env", "DB_PASSWORD=correct-horse\nAPI_KEY=your-key-here\n"),
  "a real token in a template": imported("example.env", `GITHUB_TOKEN=${token}\n`, 1),
  "the name of a secret in YAML": imported("chart.yaml", "existingSecret: db-login-v2\n"),
  "a package's version": imported("package.json", '{ "jsonwebtoken": "^10.23.45", "csrf-token": "workspace:*" }'),
  "a config that the agent sends": {
    files: { ".claw.json": { env: { API_KEY: "correct-horse" } } },
    finds: [".claw.json:3 error"],
  },
});

test("no finding prints the value, even from a lost heading", () => {
  const result = lint({ "AGENTS.md": `${token}\n${lines(700)}## Use ${token}\n` });
  expect(result.findings.map(({ rule }) => rule)).toContain("secret-in-prompt");
  expect(JSON.stringify(result)).not.toContain(random.slice(0, 12));
});
