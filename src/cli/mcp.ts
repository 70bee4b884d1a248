import { type Command, InvalidArgumentError } from "commander";
import { lazyModule } from "../base/built.ts";
import { unique } from "../base/collections.ts";
import { UsageError } from "../base/usage-error.ts";
import { count } from "../base/words.ts";
import { saveFiles } from "../edits/save.ts";
import { givenFolder, openSession } from "../engine/open.ts";
import { type ConfiguredServer, configuredServers } from "../engine/servers.ts";
import type { FileTree } from "../files/file-tree.ts";
import { child } from "../files/paths.ts";
import { formatLock, LOCK_FILE, type LockEntry, readLock } from "../manifests/lock.ts";
import { tokensOfList } from "../manifests/size.ts";
import { inertJson } from "../reporters/alerts.ts";
import { printable } from "../reporters/terminal.ts";
import { differences } from "../snapshot/compare-lock.ts";
import { describeLaunch, describeVariables } from "../snapshot/describe-launch.ts";
import { type Listing, listTools } from "../snapshot/list-tools.ts";
import { faultsInTheWay, type Measured, removals, updatedEntries } from "../snapshot/update-lock.ts";
import type { Io } from "./io.ts";
import { addProjectFlags, engineOptions, examples, nothingFound, type SharedFlags } from "./options.ts";
import { CLEAR_LINE } from "./progress.ts";

const DEFAULT_SECONDS = 60;
const MOST_SECONDS = 86_400;

interface SnapshotFlags extends Omit<SharedFlags, "format"> {
  yes?: boolean;
  check?: boolean;
  timeout: number;
}

function seconds(value: string): number {
  if (/^[1-9]\d*$/.test(value) && Number(value) <= MOST_SECONDS) return Number(value);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MOST_SECONDS}.`);
}

function tell(io: Io, lines: readonly string[]): void {
  io.stderr.write(lines.map((line) => `${printable(line)}\n`).join(""));
}

function showServers(io: Io, tree: FileTree, servers: readonly ConfiguredServer[]): void {
  const rows = servers.flatMap(({ server: { name, at, launch, settingsEnv = {} } }) => [
    `  ${name} (${tree.show(at.path)}:${at.line})`,
    `    ${describeLaunch(launch)}`,
    ...(Object.keys(settingsEnv).length ? [`    with these from the settings: ${describeVariables(settingsEnv)}`] : []),
  ]);
  tell(io, [
    `${count(servers.length, "MCP server")} to start or contact, with your rights and environment:`,
    ...rows,
    "",
  ]);
}

async function askConsent({ stdin, stderr }: Io): Promise<void> {
  if (!stdin?.isTTY || !stderr.isTTY) {
    throw new UsageError("Nothing was started: there is no terminal to ask on. Add --yes if you trust these servers.");
  }
  stderr.write("Go ahead? [y/N] ");
  const lines = lazyModule<typeof import("node:readline")>("node:readline")().createInterface({ input: stdin });
  const { value = "" } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  if (!/^y(?:es)?$/i.test(value.trim())) throw new UsageError("Nothing was started.");
}

/** Shows progress on a terminal while it waits, and a failure anywhere. */
async function watch(io: Io, name: string, step: string, pending: Promise<Listing>): Promise<Listing> {
  if (io.stderr.isTTY) io.stderr.write(`Waiting for ${printable(name)}${step}…`);
  const listing = await pending;
  if (io.stderr.isTTY) io.stderr.write(CLEAR_LINE);
  if (!listing.list) tell(io, [`error: ${name}: ${listing.failure}`, ...listing.log.map((line) => `  ${line}`)]);
  return listing;
}

/** Says how the lock file differs from these entries, and gives the exit code. */
function checkLock(io: Io, tree: FileTree, entries: readonly LockEntry[], failed: number): number {
  const found = differences(readLock(tree), entries).map((sentence) => `  ${printable(sentence)}\n`);
  if (found.length) {
    io.stdout.write(`${LOCK_FILE} is out of date:\n${found.join("")}To update it, run this command without --check.\n`);
  } else if (entries.length && !failed) io.stdout.write(`${LOCK_FILE} is up to date.\n`);
  if (!failed) return found.length ? 1 : 0;
  tell(io, [`The check is incomplete, because ${count(failed, "server")} gave no tool list.`]);
  return 2;
}

async function snapshotConfigured(io: Io, flags: SnapshotFlags): Promise<number> {
  const options = engineOptions(io, flags);
  const cwd = givenFolder(options.root ?? ".", options);
  const session = openSession([cwd], options);
  const { tree } = session;
  const hadEntries = readLock(tree).length > 0;
  const found = configuredServers(session, cwd);
  const faults = unique(faultsInTheWay(tree, found).map(({ text }) => printable(text)));
  if (faults.length) {
    const outcome = `That may hide MCP servers, so none was started and ${LOCK_FILE} was not changed.`;
    throw new UsageError([...faults, `${outcome} Correct it, or name the other agents with --agent.`].join("\n"));
  }
  const { agents, servers } = found;
  if (servers.length) {
    showServers(io, tree, servers);
    if (!flags.yes) await askConsent(io);
  } else {
    const hint = flags.user ? "" : " Add --user for those in your home folder.";
    io.stdout.write(agents.length ? `No MCP server is configured.${hint}\n` : nothingFound());
  }

  const run: Measured[] = [];
  for (const configured of servers) {
    const { server } = configured;
    const step = ` (${run.length + 1} of ${servers.length})`;
    const { list } = await watch(io, server.name, step, listTools(server, io.env, flags.timeout));
    run.push({ ...configured, list });
    const size = list && `${count(list.tools.length, "tool")}, ${count(tokensOfList(list), "token")}`;
    if (size) io.stdout.write(`${printable(server.name)}: ${size}\n`);
  }
  const saved = run.filter(({ list }) => list).length;
  const entries = updatedEntries(tree, agents, run);
  if (flags.check) return checkLock(io, tree, entries, run.length - saved);
  if (saved || hadEntries) saveFiles(tree, [[child(tree.root, LOCK_FILE), formatLock(entries)]]);
  for (const sentence of removals(tree, entries, run)) io.stdout.write(`${printable(sentence)}\n`);
  if (saved) io.stdout.write(`Saved ${count(saved, "tool list")} in ${LOCK_FILE}.\n`);
  return saved < run.length ? 2 : 0;
}

async function snapshotCommand(io: Io, command: string, args: string[], flags: SnapshotFlags): Promise<number> {
  const server = { launch: { type: "stdio", command, args, env: {} }, folder: io.cwd } as const;
  const { list } = await watch(io, "the server", "", listTools(server, io.env, flags.timeout));
  if (list) io.stdout.write(inertJson({ tools: list.tools, instructions: list.instructions }));
  return list ? 0 : 2;
}

export function addMcp(program: Command, io: Io, exit: (code: number) => void): void {
  const snapshot = program
    .command("mcp")
    .description("measure MCP servers")
    .command("snapshot")
    .description(`start the configured MCP servers and save their tool lists in ${LOCK_FILE}`)
    .usage("[options] [-- command...]")
    .argument("[command...]", "after --: start this one server instead, and print its list")
    .option("--yes", "start the servers without asking")
    .option("--check", "write nothing, and exit with 1 if the lock file is out of date")
    .option("--timeout <seconds>", "the time that each server gets", seconds, DEFAULT_SECONDS);
  addProjectFlags(snapshot)
    .addHelpText(
      "after",
      examples({
        "mcp snapshot": "measure this repository's servers, after asking",
        "mcp snapshot --check --yes": "in CI, fail if the lock file is out of date",
        "mcp snapshot -- node server.js > tools.json": "save your own server's list, to lint it",
      }),
    )
    .action(async ([command, ...args]: string[], flags: SnapshotFlags) => {
      // Without the dashes, a word meant as a server's name or a folder would be run.
      if (command !== undefined && !(program as Command & { rawArgs: string[] }).rawArgs.includes("--")) {
        throw new UsageError("To start one server, put -- before its command. Otherwise give no argument.");
      }
      if (command !== undefined && flags.check) {
        throw new UsageError(
          `--check compares the configured servers with ${LOCK_FILE}, so it takes no command. Put the server in an agent's config, such as .mcp.json.`,
        );
      }
      exit(await (command === undefined ? snapshotConfigured(io, flags) : snapshotCommand(io, command, args, flags)));
    });
}
