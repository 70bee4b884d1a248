// Writes dist/index.d.ts: the declarations that src/index.ts reaches, and no others. tsc's own output would bring
// whole modules along, and with them the types of Node and of our parsers, which a consumer need not have.
import { execSync } from "node:child_process";
import { rmSync } from "node:fs";
import { build } from "rolldown";
import { dts } from "rolldown-plugin-dts";

const EMITTED = "dist/emitted";

const flags = "--noEmit false --declaration --emitDeclarationOnly --noCheck --newLine lf --rootDir .";
execSync(`tsc ${flags} --outDir ${EMITTED}`, { stdio: "inherit" });
await build({
  input: `${EMITTED}/src/index.d.ts`,
  external: (id) => id.startsWith("node:"),
  plugins: [dts({ dtsInput: true, tsconfig: false })],
  experimental: { attachDebugInfo: "none" },
  // Without Node's types, a Buffer is known only by its base class.
  output: { dir: "dist", postFooter: "type Buffer = Uint8Array;" },
});
rmSync(EMITTED, { recursive: true });
