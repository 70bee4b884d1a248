/** A command that prints all there is, and a flag that bounds it. */
export interface Unbounded {
  name: string;
  prints: string;
  bound: string;
  /** The arguments with which it is certainly unbounded. Any other, a pipe included, may be a bound. */
  rest: RegExp;
}

const COMMANDS: readonly Unbounded[] = [
  {
    name: "git log",
    prints: "every commit",
    bound: "-n 20",
    rest: /^(?: (?:-p|--(?:oneline|patch|stat|graph|all|decorate|name-only|name-status|no-merges|reverse|(?:pretty|format)=(?:[\w:%]|"[^"]*"|'[^']*')*)))*$/,
  },
  ...["docker compose logs", "docker-compose logs"].map((name) => ({
    name,
    prints: "each service's whole log",
    bound: "--tail 100",
    rest: /^(?: -f| --follow)?(?: \w[\w.-]*| <[\w-]+>)*(?: -f| --follow)?$/,
  })),
  {
    name: "docker logs",
    prints: "the container's whole log",
    bound: "--tail 100",
    rest: /^(?: -f| --follow)? (?:\w[\w.-]*|<[\w-]+>)(?: -f| --follow)?$/,
  },
  {
    name: "kubectl logs",
    prints: "the container's whole log",
    bound: "--tail 100",
    rest: /^(?:(?: -[fnc])? (?:\w[\w./-]*|<[\w-]+>))+(?: -f)?$/,
  },
];

/** Cheap to run, so that a file with none of these commands costs little. */
export const COMMAND_HINT = /(?:git|pager) log|(?:docker|compose|kubectl) logs/;

export function unboundedCommand(written: string): Unbounded | undefined {
  const command = written
    .trim()
    .replace(/\s+/g, " ")
    .replace(/^\$ | --no-pager| #.*/g, "");
  return COMMANDS.find(({ name, rest }) => command.startsWith(name) && rest.test(command.slice(name.length)));
}
