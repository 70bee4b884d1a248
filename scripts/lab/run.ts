import { Command, InvalidArgumentError } from "commander";
import { driverOf } from "./inside/drivers/index.ts";
import { exactVersion } from "./install.ts";
import { randomSetup } from "./random/index.ts";
import { record, runFolder } from "./record.ts";
import { type Replay, replay, TOKEN_TOLERANCE } from "./replay.ts";
import { checkSandbox } from "./sandbox.ts";
import { caseFile, caseName, casesFor, newestVersion, readCases, type StoredCase, storeCase } from "./store.ts";

interface Options {
  write?: boolean;
  random?: number;
  plugins?: boolean;
  seed: number;
}

const percent = (error = 0): string => `${(100 * error).toFixed(2)}%`;

function positive(written: string): number {
  if (!/^[1-9]\d*$/.test(written)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(written);
}

function chooseCases(target: string, names: readonly string[], { random, plugins, seed }: Options): StoredCase[] {
  const [agent = "", wanted] = target.split("@");
  driverOf(agent);
  if (random && names.length > 0) throw new Error("Give either cases or --random.");
  if (plugins && !random) throw new Error("--plugins needs --random.");
  const stored = readCases(agent, names);
  if (!wanted && !random) return stored;
  const version = wanted ? exactVersion(agent, wanted) : newestVersion(stored);
  if (random) {
    return Array.from({ length: random }, (_, index) => ({
      file: caseFile(agent, `random-${plugins ? "plugins-" : ""}${seed + index}`),
      setup: randomSetup(agent, version, seed + index, plugins),
    }));
  }
  const chosen = names.length > 0 ? stored : casesFor(version, stored);
  return chosen.map(({ file, setup }) => ({ file, setup: { ...setup, version } }));
}

/** Records one case and prints how our model did. Gives nothing if the agent sent no request. */
function check({ file, setup }: StoredCase, { write, random }: Options): Replay | undefined {
  const name = caseName(file);
  const title = `${setup.agent}@${setup.version} ${name}`;
  const out = `${runFolder(setup.agent, name)}/out`;
  const recorded = record(setup, name);
  if (!recorded) return void console.log(`${title}: the agent sent no request, see ${out}/agent.log`);
  const result = replay(recorded);
  const isSame = passes(result);
  console.log(`${title}: ${isSame ? "same" : "DIFFERS"}, token error ${percent(result.error)}`);
  if (!isSame) for (const line of [...result.differences, `see ${out}/requests.json`]) console.log(`  ${line}`);
  if (write && !(random && isSame)) storeCase(file, recorded);
  return result;
}

const passes = ({ differences, error }: Replay): boolean => differences.length === 0 && error <= TOKEN_TOLERANCE;

function run(target: string, names: readonly string[], options: Options): void {
  const cases = chooseCases(target, names, options);
  checkSandbox();
  const results = cases.flatMap((stored) => check(stored, options) ?? []);
  const exact = results.filter(({ differences }) => differences.length === 0).length;
  const errors = results.map(({ error }) => error).sort((a, b) => a - b);
  const tokens = `; token error median ${percent(errors[errors.length >> 1])}, worst ${percent(errors.at(-1))}`;
  console.log(`${exact} of ${cases.length} exact${errors.length > 0 ? tokens : ""}`);
  process.exitCode = results.filter(passes).length === cases.length ? 0 : 1;
}

try {
  new Command("npm run record --")
    .description("Runs the real agent in a sandbox and prints what differs from our model.")
    .argument("<agent[@version]>", "such as codex or codex@latest; by default each case's own version")
    .argument("[case...]", "names in fixtures/recorded, or paths of case files; by default all")
    .option("--write", "store the new observations; with --random, only the cases that differ")
    .option("--random <count>", "use generated repositories", positive)
    .option("--plugins", "with --random, generate users who have installed plugins")
    .option("--seed <seed>", "the first repository's seed; the next ones count up", positive, 1)
    .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
    .action(run)
    .parse();
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 2;
}
