// Tags a commit that holds the built files, or with --check proves that HEAD is such a commit.
// Plain Node, since a release's tree has no tools to install.
import { execFileSync, execSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const git = (args, options) => execFileSync("git", args, { encoding: "utf8", stdio: "pipe", ...options }).trim();
const succeeds = (...args) => spawnSync("git", args).status === 0;
const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

function build(folder) {
  for (const command of ["ci --include=dev --ignore-scripts --no-audit --no-fund", "run build", "run build:types"])
    execSync(`npm ${command}`, { cwd: folder, stdio: "inherit" });
}

/** npm installs a git URL's tools if it has a `build` or `prepare` script, and pre-commit up to 4.6.0 always does. */
function removeTools(folder) {
  const manifest = manifestIn(folder);
  for (const key of ["scripts", "devDependencies", "overrides"]) delete manifest[key];
  writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  rmSync(join(folder, "package-lock.json"));
}

/** The id of the release's tree. It is built in a fresh copy of the commit, so nothing else on the disk gets in. */
function releaseTreeOf(commit) {
  const scratch = mkdtempSync(join(tmpdir(), "agent-budget-release-"));
  const copy = join(scratch, "copy");
  const env = {
    ...process.env,
    GIT_DIR: git(["rev-parse", "--absolute-git-dir"]),
    GIT_WORK_TREE: copy,
    GIT_INDEX_FILE: join(scratch, "index"),
  };
  const inCopy = (...args) => git(args, { cwd: copy, env });
  try {
    mkdirSync(copy);
    inCopy("read-tree", "--reset", "-u", commit);
    build(copy);
    removeTools(copy);
    // Bytecode fits one platform and one version of Node, and a second build does not give the same bytes.
    inCopy("add", "--force", "--", "package.json", "package-lock.json", "dist", ":(exclude)*.bytecode");
    return inCopy("write-tree");
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function release(tag) {
  const branch = git(["branch", "--show-current"]);
  if (!branch) throw new Error("A release is made from a branch. Switch to one first.");
  if (git(["status", "--porcelain", "--untracked-files=no"]))
    throw new Error("A release is built from the last commit. Commit or stash your changes first.");
  if (succeeds("show-ref", "--verify", `refs/tags/${tag}`))
    throw new Error(`The tag ${tag} exists already. Raise the version in package.json and commit that first.`);

  const source = git(["rev-parse", "HEAD"]);
  const built = git(["commit-tree", releaseTreeOf(source), "-p", source, "-m", `Build ${tag}`]);
  // "pre-commit autoupdate" sees only tags in the branch's history. This merge puts ours there and changes no file.
  const merge = git(["commit-tree", `${source}^{tree}`, "-p", source, "-p", built, "-m", `Release ${tag}`]);
  git(["merge", "--ff-only", merge]);
  git(["tag", "--annotate", "--message", `agent-budget ${tag}`, tag, built]);
  console.log(`Made the tag ${tag}. To publish it, run: git push --atomic origin ${branch} ${tag}`);
}

function check(tag) {
  const differing = git(["diff-tree", "-r", "--name-only", "HEAD", releaseTreeOf("HEAD^")]);
  if (differing) throw new Error(`HEAD is not what "npm run release" makes of its parent. These differ:\n${differing}`);
  console.log(`${tag} holds exactly what its source builds.`);
}

try {
  process.chdir(fileURLToPath(new URL("..", import.meta.url)));
  const { values } = parseArgs({ options: { check: { type: "boolean" } } });
  (values.check ? check : release)(`v${manifestIn(".").version}`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
