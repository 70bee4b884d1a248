import { lazyModule } from "./built.ts";

const crypto = lazyModule<typeof import("node:crypto")>("node:crypto");

export function hexDigest(algorithm: "sha1" | "sha256", data: string | Buffer): string {
  return crypto().createHash(algorithm).update(data).digest("hex");
}
