import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { Ajv } from "ajv";
import standalone from "ajv/dist/standalone/index.js";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { RULES } from "../rules/index.ts";
import { AGENTS } from "../src/agents/index.ts";
import { tableText } from "../src/base/built.ts";
import { configSchema } from "../src/config/schema.ts";
import { MCP_SCHEMAS } from "../src/manifests/schemas.ts";
import { BUNDLE_SCHEMAS } from "./bundle-schemas.ts";
import { saveBytecode } from "./bytecode.ts";
import { notePackages, writeLicenses } from "./licenses.ts";
import { extractPrices } from "./prices/table.ts";
import { buildTokenizer } from "./tokenizer.ts";

/** Each becomes `dist/lib/NAME.cjs`, which `lazyLibrary(NAME)` loads on first use. */
const LAZY_LIBRARIES = {
  command: "./src/cli/start.ts",
  croner: "croner",
  diff: "diff",
  "fast-glob": "fast-glob",
  ignore: "ignore",
  levenshtein: "fastest-levenshtein",
  logs: "./src/logs/index.ts",
  lsp: "./src/lsp/server.ts",
  "mcp-client": "./src/snapshot/client.ts",
  momoa: "@humanwhocodes/momoa",
  picomatch: "picomatch",
  remark: "./src/parse/remark.ts",
  sqlite: "./src/logs/sqlite-library.ts",
  "string-width": "string-width",
  toml: "toml-eslint-parser",
  yaml: "yaml",
  zstd: "fzstd",
};

/** Takes from SQLite every means of changing the disk. */
const readOnlySqlite: Plugin = {
  name: "read-only-sqlite",
  setup(build) {
    build.onResolve({ filter: /^(?:node:)?fs$/ }, ({ importer }) =>
      importer.endsWith("node-sqlite3-wasm.js") ? { path: resolve("src/logs/sqlite-files.ts") } : undefined,
    );
  },
};

/** `@actions/core` imports an HTTP client for features that we do not use, and it would load at every start. */
const withoutUnusedClient: Plugin = {
  name: "without-unused-client",
  setup(build) {
    build.onResolve({ filter: /^\.\/oidc-utils\.js$/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path),
      sideEffects: false,
    }));
  },
};

const COMMON = {
  bundle: true,
  platform: "node",
  target: "node20",
  minify: true,
  // Node starts CommonJS sooner than a module, and start-up is most of a small run.
  format: "cjs",
  define: { BUILD_FOLDER: "__dirname", "import.meta.dirname": "__dirname" },
  // Literals with \p{…} are compiled whether they run or not, and the command's bundle is given no import().
  supported: { "regexp-unicode-property-escapes": false, "dynamic-import": false },
  plugins: [notePackages, withoutUnusedClient, readOnlySqlite],
  logLevel: "warning",
} satisfies BuildOptions;

function compileValidator(name: string, schema: object): Promise<unknown> {
  const ajv = new Ajv({
    code: { source: true },
    allErrors: true,
    verbose: true,
    allowUnionTypes: true,
    strictTuples: false,
    inlineRefs: false,
  });
  const contents = standalone.default(ajv, ajv.compile(schema));
  return build({
    ...COMMON,
    stdin: { contents, resolveDir: "." },
    outfile: `dist/lib/${name}-validator.cjs`,
  });
}

/**
 * One character outside ASCII doubles a text's size in V8, and the time to load it. esbuild leaves them in regular
 * expressions and in `String.raw`. We use that only for regular expressions, in which an escape means the same.
 */
function escapeToAscii(path: string): void {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(path, readFileSync(path, "utf8").replace(/[\x80-\uFFFF]/g, escaped));
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');
cpSync("node_modules/node-sqlite3-wasm/dist/node-sqlite3-wasm.wasm", "dist/lib/node-sqlite3-wasm.wasm");
for (const { group, id } of RULES) cpSync(`rules/${group}/${id}.md`, `dist/rules/${id}.md`);
const { versions, shapes } = JSON.parse(readFileSync("src/agents/openclaw/schemas.json", "utf8"));
writeFileSync("dist/openclaw-schemas.tsv", tableText({ versions, ...shapes }));
writeFileSync("dist/prices.tsv", tableText(extractPrices()));
const schema = configSchema(
  AGENTS.map(({ id }) => id),
  RULES,
);
writeFileSync("dist/schema.json", `${JSON.stringify(schema, null, 2)}\n`);

await Promise.all([
  buildTokenizer(),
  compileValidator("config", schema),
  build({
    entryPoints: ["main.ts", "page.css"].map((name) => ({ in: `src/reporters/page/${name}`, out: "page" })),
    bundle: true,
    minify: true,
    plugins: [notePackages],
    outdir: "dist",
  }),
  ...Object.entries({ ...MCP_SCHEMAS, ...BUNDLE_SCHEMAS }).map(([name, format]) => compileValidator(name, format)),
  ...AGENTS.map(({ id, serverSchema }) => serverSchema && compileValidator(`${id}-server`, serverSchema)),
  build({
    ...COMMON,
    banner: { js: 'var DIST=__dirname+"/..";' },
    define: { ...COMMON.define, BUILD_FOLDER: "DIST" },
    entryPoints: LAZY_LIBRARIES,
    outdir: "dist/lib",
    outExtension: { ".js": ".cjs" },
  }),
  build({
    ...COMMON,
    entryPoints: { action: "src/action/main.ts", cli: "src/cli/main.ts", "log-worker": "src/logs/worker.ts" },
    outdir: "dist",
  }),
  build({ ...COMMON, entryPoints: ["src/index.ts"], outdir: "dist" }),
]);
writeLicenses();
escapeToAscii("dist/lib/command.cjs");
saveBytecode();
