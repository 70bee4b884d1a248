// Writes the shape of openclaw.json anew for each version that we hold, and for those named.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { exactVersion, installAgent, installNode, TO_STDERR } from "./install.ts";
import { runFolder } from "./record.ts";
import { checkSandbox, sandbox } from "./sandbox.ts";

const FILE = "src/agents/openclaw/schemas.json";

function shapeOf(version: string): string {
  const run = runFolder("openclaw", "schema");
  for (const folder of ["case/home", "out"]) mkdirSync(`${run}/${folder}`, { recursive: true });
  const agent = ["--ro-bind", installAgent("openclaw", version), "/agent"];
  execFileSync("bwrap", [...sandbox(run, installNode()), ...agent, "node", "/lab/openclaw-schema.ts"], {
    stdio: TO_STDERR,
  });
  return readFileSync(`${run}/out/shape.json`, "utf8");
}

const shapes = new Map<string, string>();

/** Stores each table of keys once, under a name made from its content. */
function share(_: string, shape: { keys?: unknown } | null): unknown {
  if (typeof shape?.keys !== "object") return shape;
  const json = JSON.stringify(shape);
  const name = `#${createHash("sha1").update(json).digest("base64url").slice(0, 6)}`;
  shapes.set(name, json);
  return name;
}

checkSandbox();
const held = Object.keys(JSON.parse(readFileSync(FILE, "utf8")).versions);
const wanted = new Set([...held, ...process.argv.slice(2).map((version) => exactVersion("openclaw", version))]);
const versions = Object.fromEntries([...wanted].map((version) => [version, JSON.parse(shapeOf(version), share)]));
const lines = [...shapes].map(([name, json]) => `"${name}":${json}`);
writeFileSync(FILE, `{"versions":${JSON.stringify(versions)},"shapes":{\n${lines.join(",\n")}\n}}\n`);
