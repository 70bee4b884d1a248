import type { LineRange } from "../files/text-file.ts";
import type { SectionFate } from "../prompt/sections.ts";

/** What becomes of a file in the start folders where it fares alike. */
export interface Fate {
  startFolders: string[];
  /** "listed" is a skill or subagent that is named in each request, and read when it is used. */
  status: "full" | "truncated" | "skipped" | "listed" | "config";
  /** For a config of the agent's: what it does to the prompt, as phrases that follow "It". */
  effects?: string[];
  /** Ends the sentence "It is sent …". Absent for a file that is not. */
  when?: string;
  /** The imports that bring it in, from the first file down. */
  importedBy: { path: string; line: number }[];
  /** The lines that arrive, or that would once it is loaded. */
  sentLines: LineRange[];
  /** Why all or part of it does not arrive: ends the sentence "… because". */
  because?: string;
  /** For the line that was asked about. */
  lineArrives?: boolean;
  /** That line arrives, but not as its author wrote it. */
  isLineGarbled?: boolean;
  sections: SectionFate[];
}

export interface AgentFates {
  agent: string;
  agentName: string;
  profile: string | null;
  /** The plugin that brings the file, once it is installed. */
  plugin?: string;
  /** How many start folders were tried. */
  startFolderCount: number;
  /** The one that says most comes first. */
  fates: [Fate, ...Fate[]];
}

export interface WhyResult {
  schemaVersion: 1;
  root: string;
  path: string;
  line: number | null;
  agents: AgentFates[];
  /** The file's lines with secrets hidden, on request. */
  lines?: string[];
}
