import { cpSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { notePackages, writeBundledLicenses } from "./licenses.ts";

const OUT = "editors/vscode/dist";

rmSync(OUT, { recursive: true, force: true });
// The editor runs the server on a Node of its own, which would refuse our bytecode.
cpSync("dist", `${OUT}/server`, { recursive: true, filter: (path) => !path.endsWith(".bytecode") });
cpSync("LICENSE", `${OUT}/LICENSE.txt`);
await build({
  entryPoints: ["editors/vscode/src/extension.ts"],
  outdir: OUT,
  bundle: true,
  platform: "node",
  target: "node20",
  format: "cjs",
  minify: true,
  external: ["vscode"],
  plugins: [notePackages],
  logLevel: "warning",
});
writeBundledLicenses(OUT);
