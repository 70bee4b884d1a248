import { lazyLibrary } from "../base/built.ts";
import type * as Logs from "./index.ts";

/** The way in for other folders, which import only types from the rest of this one. */
export const logLibrary = lazyLibrary<typeof Logs>("logs");
