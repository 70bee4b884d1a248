import { existsSync, realpathSync } from "node:fs";
import { cached } from "../base/collections.ts";
import { isAbsolute, isWithin, resolve } from "../files/paths.ts";
import type { Occasion } from "./log.ts";

/** A log has the path as the agent saw it, which may lead through a link. */
export function realFolder(project: string): string {
  if (!isAbsolute(project)) return project;
  return resolve(existsSync(project) ? realpathSync.native(project) : project);
}

/** Tells whether something happened in the root or a folder inside it. */
export function rootTest(root: string): (occasion: Occasion) => boolean {
  const known = new Map<string, boolean>();
  return ({ project }) => project !== undefined && cached(known, project, () => isWithin(realFolder(project), root));
}

/** One for each agent and profile. */
export function profileKey({ agent, profile }: Pick<Occasion, "agent" | "profile">): string {
  return profile === undefined ? agent : `${agent}\0${profile}`;
}
