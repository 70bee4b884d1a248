import { basename, dirname, join, resolve } from "node:path";
import { readRows } from "../json-rows.ts";
import type { Log, LogReader, LogSearch, Skipped } from "../log.ts";
import { asRow, asText, asTime, type Row } from "../row.ts";
import { readTables, type TableReader, withJson } from "../sqlite-rows.ts";
import { filesBelow, namesIn } from "../walk.ts";
import { AGENT, History } from "./opencode-history.ts";

/** Each release channel has a database of its own. */
const DATABASE = /^opencode(?:-.+)?\.db$/;
const STORED = /^(?:ses|msg|prt)_.*\.json$/;
const MESSAGE_TABLES = ["message", "session_message"];
const DATA = "CAST(data AS BLOB) AS data";

const dataFolder = ({ home, env }: LogSearch): string =>
  resolve(env.XDG_DATA_HOME || join(home, ".local/share"), "opencode");

function find({ home, env }: LogSearch): string[] {
  const folder = dataFolder({ home, env });
  const named = env.OPENCODE_DB && resolve(folder, env.OPENCODE_DB);
  const place = named ? dirname(named) : folder;
  const databases = namesIn(place).filter((name) => (named ? name === basename(named) : DATABASE.test(name)));
  const stores = ["session", "message", "part"].map((name) => join(folder, "storage", name));
  return [...databases.map((name) => join(place, name)), ...filesBelow(stores, (name) => STORED.test(name))];
}

/** The sessions come last, so that one which begins while we read is not missed. */
function tableReaders(history: History): TableReader[] {
  const onMessage = ({ id, session_id, data, type }: Row): string | undefined =>
    withJson(data, (message) => history.addMessage(String(id), String(session_id), message, type));
  const onPart = ({ message_id, data }: Row): string | undefined =>
    withJson(data, (part) => void history.addPart(String(message_id), part));
  const onSession = ({ id, directory, time_created, parent_id }: Row): undefined => {
    const session = { folder: asText(directory), created: asTime(time_created), isSubagent: Boolean(parent_id) };
    history.sessions.set(String(id), session);
  };
  const sessionColumns = "id, directory, time_created, parent_id";
  return [
    { table: "message", columns: `id, session_id, ${DATA}`, onRow: onMessage },
    { table: "part", columns: `message_id, ${DATA}`, onRow: onPart },
    { table: "session_message", columns: `id, session_id, type, ${DATA}`, onRow: onMessage },
    { table: "session", columns: sessionColumns, onRow: onSession },
    { table: "session_v2", columns: sessionColumns, onRow: onSession },
  ];
}

/** Before the database, each session, message and part was a file. */
function addStored(history: History, path: string, row: Row): string | undefined {
  const id = asText(row.id) ?? basename(path, ".json");
  if (row.role) return history.addMessage(id, asText(row.sessionID) ?? basename(dirname(path)), row);
  if (row.messageID) history.addPart(String(row.messageID), row);
  else if (!history.sessions.has(id)) {
    const created = asTime(asRow(row.time).created);
    history.sessions.set(id, { folder: asText(row.directory), created, isSubagent: Boolean(row.parentID) });
  }
  return undefined;
}

async function read(paths: readonly string[], onRead: (bytes: number) => void): Promise<Log> {
  const history = new History();
  const isFile = (path: string): boolean => path.endsWith(".json");
  const isPart = (path: string): number => Number(basename(path).startsWith("prt_"));
  const readDatabase = (path: string): Skipped[] =>
    readTables(path, { agent: AGENT, onRead, needsOneOf: MESSAGE_TABLES, tables: tableReaders(history) });
  const readFile = (path: string): Skipped[] =>
    readRows(path, { agent: AGENT, onRead, onRow: (row) => addStored(history, path, row) });
  const files = paths.filter(isFile).sort((a, b) => isPart(a) - isPart(b));
  const skipped = [...paths.filter((path) => !isFile(path)).flatMap(readDatabase), ...files.flatMap(readFile)];
  return { ...history.toLog(), skipped };
}

export const opencode: LogReader = {
  agent: AGENT,
  omits: ["its title requests", "changes to its prompt", "which cache writes were for an hour"],
  folders: (search) => [dataFolder(search)],
  find,
  recognizes: ({ id, sessionID, projectID }) =>
    /^(?:ses|msg|prt)_/.test(asText(id) ?? "") && Boolean(sessionID ?? projectID),
  tables: MESSAGE_TABLES,
  read,
};
