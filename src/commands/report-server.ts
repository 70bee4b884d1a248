import { suggest, UsageError } from "../base/usage-error.ts";
import { modelInstalls } from "../engine/installs.ts";
import type { Session } from "../engine/session.ts";
import { isWithin } from "../files/paths.ts";
import type { ReportResult } from "../findings/result.ts";
import type { ServerDetail } from "../findings/server-result.ts";
import { readManifest } from "../manifests/manifest.ts";
import { redactAll } from "../parse/secrets.ts";
import { allPrompts } from "../prompt/install.ts";
import { detailManifest, detailServers, serverNames } from "./describe-servers.ts";

function resultOf({ tree }: Session, servers: ServerDetail[]): ReportResult {
  return redactAll({ schemaVersion: 1, root: tree.root, prompts: [], plugins: [], pluginPrompts: [], servers });
}

/** The report on a saved tool list or a manifest, at an absolute path. */
export function reportManifest(session: Session, path: string): ReportResult {
  const { tree } = session;
  const shown = tree.show(path);
  const file = tree.read(path);
  if (!file) throw new UsageError(`${shown} was not read: ${tree.refused.get(path) ?? "it is not a file"}.`);
  const manifest = readManifest(file, { isNamed: true, expectsTools: /\.json$/i.test(path) });
  if (!manifest)
    throw new UsageError(
      `${shown} is not a folder, a saved MCP tool list or an MCP manifest. For a server in an agent's config, use --server NAME.`,
    );
  if (manifest.list) return resultOf(session, [detailManifest(session, path, manifest.list)]);
  const [fault] = manifest.faults;
  if (fault && manifest.kind !== "server-json") throw new UsageError(`${shown}:${fault.at.line}: ${fault.message}`);
  throw new UsageError(`${shown} lists no tools. Save them with: agent-budget mcp snapshot -- COMMAND > tools.json`);
}

/** The report on a server that agents started in `cwd` use, or that a plugin there brings. */
export function reportServer(session: Session, cwd: string, name: string): ReportResult {
  const here = session.model({ folders: [cwd], everywhere: false }).prompts;
  const installs = modelInstalls(session, [cwd], here).installs.filter(({ plugin }) => isWithin(plugin.root, cwd));
  const prompts = allPrompts({ prompts: here, installs });
  const names = serverNames(prompts);
  if (!names.includes(name)) {
    const help = names.length ? suggest(name, names) : "Add --user for the servers in your home folder.";
    throw new UsageError(`The agents here use no MCP server named "${name}". ${help}`);
  }
  const servers = detailServers(session, prompts).filter((server) => server.name === name);
  if (servers.length === 0)
    throw new UsageError(
      `The MCP server "${name}" is not measured as it is now configured. Run agent-budget mcp snapshot.`,
    );
  return resultOf(session, servers);
}
