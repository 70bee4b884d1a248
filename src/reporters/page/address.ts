import type { PromptDetail } from "../../findings/result.ts";

/** All that decides what the page shows. It is the part of the URL after "#". */
export type Address = Partial<
  Record<"agent" | "version" | "profile" | "folder" | "file" | "line" | "section" | "builtin", string>
>;

export const currentAddress = (): Address => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export function hrefOf(address: Address): string {
  const given = Object.entries(address).filter(([, value]) => value);
  return `#${String(new URLSearchParams(given)).replaceAll("%2F", "/")}`;
}

export function addressOf({ agent, version, profile, cwd }: PromptDetail): Address {
  return { agent, version, profile: profile ?? "", folder: cwd };
}

export function isAt(prompt: PromptDetail, { agent, version = "", profile = "", folder }: Address): boolean {
  return hrefOf(addressOf(prompt)) === hrefOf({ agent, version, profile, folder });
}

/** Changes the address of the view that is shown, with no new step for Back. */
export function amendAddress(change: Address): void {
  history.replaceState(history.state, "", hrefOf({ ...currentAddress(), ...change }));
}
