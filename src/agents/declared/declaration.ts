// The data from which `declareAgent` makes an agent.

import type { TextFile } from "../../files/text-file.ts";
import type { JsonDialect } from "../../parse/json.ts";
import type { ConfigNode } from "../../parse/node.ts";
import type { LimitSetting } from "../../prompt/budget.ts";
import type { Problem } from "../../prompt/problem.ts";
import type { AgentName, Mode, PassedOver, Source } from "../../prompt/prompt.ts";
import type { Launch, ServerUse, ToolList } from "../../prompt/server.ts";
import type { Settings } from "../../prompt/settings.ts";
import type { Agent, AgentContext } from "../shared/agent.ts";
import type { Basis } from "../shared/facts.ts";
import type { Loaded } from "../shared/loaded.ts";
import type { Sent } from "../shared/mcp.ts";
import type { MeasureName } from "./measures.ts";

/** One agent, started in one folder. */
export interface Start {
  agent: AgentName;
  context: AgentContext;
  cwd: string;
}

/** A value, or a function for one that depends on a config or on the start folder. */
export type Given<Value> = Value | ((start: Start) => Value);

/** Folders in the order searched. "root" is the repository's. Without a git root, the start folder stands in for it. */
export type Folders = "home" | "root" | "cwd" | "git-root" | "git-root-to-cwd" | "cwd-to-git-root" | "disk-to-cwd";

export type Cut =
  /** A file that does not fit keeps what is left less `reserve`, or nothing if no more than `least` is left. Later files are lost. */
  | { keeps: "head"; reserve?: number; least?: number }
  | { keeps: "head-lines" }
  /** The files are cut as one text, with `between` characters between them. The shares are of the limit. */
  | { keeps: "head-and-tail"; head: number; tail: number; between?: number }
  /** A file that does not fit is left out, and later ones may still fit. */
  | { keeps: "files-that-fit" }
  /** The largest files are left out until the rest fit. */
  | { keeps: "smallest-files" };

export interface Limit {
  limit: number;
  unit: MeasureName;
  raisedBy?: LimitSetting;
  /** A sentence on how we know this limit, in place of the one for the agent's `known`. */
  unconfirmed?: string;
}

export interface Cap extends Limit {
  cut: Cut;
  /** What stands in for the lost text. Its `size` counts towards a later cap. */
  notice?: { tokens: number; size?: number };
  /** It leaves alone the rules that wait for a trigger. A shared cap always does. */
  sparesOnDemand?: boolean;
  /** A shared cap that is not applied to a single file. */
  needsSeveralFiles?: boolean;
}

/** What the agent puts around each file. */
interface Wrapper {
  tokens: number;
  /** The characters before and after the file that count towards caps. */
  before?: number;
  after?: number;
  /** The file's name as the wrapper shows it. It adds to `tokens`, and to `before` where that is set. */
  label?: (path: string, start: Start) => string;
}

/** Files by their path from a folder. Of an inner list, the first that exists hides the others. */
interface NamedFiles {
  names: readonly (string | readonly string[])[];
}

/** All files with one ending in some subfolders. */
export interface RuleFiles {
  ruleFolders: readonly string[];
  ending: string;
  /** Whether it looks into their subfolders. */
  isDeep?: boolean;
  /**
   * Set where `trigger` in the frontmatter says when a rule arrives: always_on, glob, model_decision or manual.
   * `otherwise` is the fate of a rule without one, and `aliases` gives further values their meaning.
   */
  triggers?: { otherwise: "always" | "dropped"; aliases?: Readonly<Record<string, string>> };
  /** A file beside the folders that can name further rules. We do not follow it. */
  index?: string;
}

export type Lookup = NamedFiles | RuleFiles;

export type FilePlace =
  | (Lookup & {
      in: Folders;
      /** The first folder with a file hides the others. */
      isFirstOnly?: boolean;
    })
  | { find: (start: Start) => Loaded & { files: readonly TextFile[] } };

/** A span of a file that the agent replaces with another file. */
export interface Inlined {
  span: readonly [start: number, end: number];
  file: TextFile;
}

/** Files that are read in one way and share their caps. */
export interface FileGroup<Place = FilePlace> {
  /** A plural noun phrase for the shared cap. By default, "instruction files". */
  name?: string;
  /** In the order sent. */
  places: readonly Place[];
  /** Which repeats are sent once. By default, only a path that two places lead to. */
  once?: "real-file" | "text";
  /** Whitespace at both ends goes, and a file with nothing else counts as absent. */
  trims?: boolean;
  /** Only the whitespace at the end goes, and an empty file is still sent. */
  trimsEnd?: boolean;
  dropsFrontmatter?: boolean;
  /** Its files are written for another agent, so it is normal that an earlier group hides them. */
  isBorrowed?: boolean;
  /** A CRLF arrives as one character. */
  foldsLineEnds?: boolean;
  wrapper?: Wrapper;
  fileCap?: Given<Cap | undefined>;
  sharedCap?: Given<Cap | undefined>;
  /** Why the agent refuses a file that it has found. Such a file still hides others. */
  refuses?: (file: TextFile, start: Start) => PassedOver | undefined;
  /** The files that it puts into this one, in order, before any cap. */
  inlines?: (file: TextFile, start: Start) => Loaded & { inlined: readonly Inlined[] };
}

export interface Skill {
  file: TextFile;
  name: string;
  description: string;
  /** The line of the description. */
  line?: number;
  /** Set on one that takes its name from later skills, yet is not listed. */
  unlisted?: PassedOver;
}

export interface SkillSearch {
  /** In order. The first skill of a name wins. */
  roots: Given<readonly { in: Folders; paths: readonly string[] }[]>;
  /** How many folders below a root a SKILL.md may lie. */
  maxDepth: number;
  entersSkills?: boolean;
  /** Whether it enters a folder below a root. */
  enters?: (name: string, path: string, start: Start) => boolean;
  /** By default the frontmatter is read line by line, and a description is required. */
  read?: (file: TextFile, start: Start) => Skill | PassedOver;
}

/** For a search that data cannot describe. Start folders that get one object from it share one listing. */
interface OwnSkillSearch {
  find: (start: Start) => FoundSkills;
}

export type FoundSkills = Loaded & { skills: readonly Skill[] };

export type Skills = (SkillSearch | OwnSkillSearch) & SkillListing;

interface SkillListing {
  /** An entry's text, given what is left of its description. By default, "name: description". */
  entry?: (skill: Skill, start: Start) => string;
  /** Around each entry, and once around a listing that is not empty. */
  entryTokens?: number;
  listingTokens?: number;
  /** A description over the limit keeps the limit less `reserve`, and then `marker`. */
  descriptionCap?: Limit & { reserve?: number; marker?: string };
  /** All names and the `builtin` entries are charged first, then each description that still fits. */
  listingCap?: Given<Limit & { builtin?: number; perEntry?: number }>;
}

export interface Servers {
  /** Of two servers with one name, the later file's stands. */
  files: readonly { in: Folders; path: string; key?: "servers" | "mcpServers" }[];
  /** By default comments, trailing commas and a BOM are allowed. */
  dialect?: JsonDialect;
  /** Undefined for a server that is switched off. */
  delivery: ServerUse["delivery"] | ((entry: ConfigNode) => ServerUse["delivery"] | undefined);
  /** The JSON Schema of an entry, and how to read one. By default, `command` or `url`. */
  schema?: object;
  launch?: (entry: ConfigNode) => Launch | undefined;
  /** By default, names or compact definitions as `delivery` says. */
  send?: (list: ToolList, entry: ConfigNode) => Sent;
  /** What is wrong with an entry that its schema lets through. */
  check?: (entry: ConfigNode, agent: AgentName) => Problem[];
  howToTrim?: string;
  /** Said only where there is a server. */
  assumed?: readonly string[];
}

/** For what data cannot say. It is given all that the parts before it have loaded. */
export type Quirk = (start: Start, earlier: Required<Loaded>) => Loaded;

export type Part =
  | ({ builtin: string; tokens: Given<number> } & Pick<Source, "breakpoint" | "changes">)
  | { files: FileGroup }
  /** The first group with a file hides the others. */
  | { firstOf: readonly FileGroup[] }
  /** For each folder below the start folder, once a file under it is read. Each folder has the caps to itself. */
  | { nested: FileGroup<Lookup> }
  | { skills: Skills }
  | { servers: Servers }
  /** Folders under the root that hold `NAME.md` or `NAME/agent.md`. */
  | { subagents: readonly string[]; needsDescription?: boolean }
  /** Files and folders under the root that it never reads, each with the place where it would. */
  | { misplaced: Readonly<Record<string, string>> }
  | Quirk;

export interface Declaration
  extends AgentName,
    Partial<
      Pick<
        Agent,
        "detect" | "program" | "ownFolders" | "contentFolders" | "startFolders" | "serverSchema" | "serverConfig"
      >
    > {
  /**
   * Unless it was recorded, nothing about it is an error, and each loss says how we know.
   * "config" is for an agent that the user describes.
   */
  known: { basis: Basis | "config"; version: string };
  /** Paths from the root, a folder's with a closing slash. One of them turns the agent on. */
  marks: readonly string[];
  /** The same, from the home folder. */
  homeMarks?: readonly string[];
  /** In wire order. */
  parts: readonly Part[];
  /** The modes that send the same as an interactive session. */
  modes?: readonly Mode[];
  /** By default, only the model that our own flag names. */
  settings?: (start: Start) => Settings;
  estimate?: (text: string) => number;
  assumed?: readonly string[];
  notCounted?: readonly string[];
}
