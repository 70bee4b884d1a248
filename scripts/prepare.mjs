// Builds dist/ in a bare checkout, as a git URL, pre-commit and the Action need. Plain Node, since nothing else is there yet.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** npm hands its own flags down to scripts, and those of a global install or a dry run would leave us without tools. */
const HERE = "--global=false --location=project --dry-run=false";

/** Through a shell, which finds npm.cmd on Windows; and to stderr, since `npm pack` answers on stdout. */
function npm(command) {
  execSync(`npm ${command} ${HERE}`, { stdio: ["ignore", process.stderr, process.stderr] });
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const { devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
if (Object.keys(devDependencies).some((name) => !existsSync(`node_modules/${name}`)))
  npm("install --include=dev --include=optional --ignore-scripts --no-save --no-audit --no-fund");
npm("run --silent build");
npm("run --silent build:types");
