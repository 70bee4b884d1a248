import { lazyModule } from "./built.ts";

const crypto = lazyModule<typeof import("node:crypto")>("node:crypto");

export function hexDigest(algorithm: "sha1" | "sha256", ...parts: (string | Buffer)[]): string {
  const hash = crypto().createHash(algorithm);
  for (const part of parts) hash.update(part);
  return hash.digest("hex");
}
