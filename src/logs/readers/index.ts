import type { LogReader } from "../log.ts";

export const READERS: LogReader[] = [];
