import { writeFileSync } from "node:fs";
import { rootCertificates } from "node:tls";
import type { Driver } from "./driver.ts";

const PROGRAM = `/agent/node_modules/@github/copilot-linux-${process.arch}/copilot`;
const UNPACKED = "/agent/cache";

export const copilot: Driver = {
  package: "@github/copilot",
  firstStart: ["env", `XDG_CACHE_HOME=${UNPACKED}`, "COPILOT_OFFLINE=true", PROGRAM, "help"],
  launch({ baseUrl, prompt, setup }) {
    // It will not start without root certificates, though it makes no secure connection here.
    const certificates = "/tmp/roots.pem";
    writeFileSync(certificates, rootCertificates.join("\n"));
    // Offline it needs no login, but must be told a model. We name the first in its own list.
    const model = setup.env?.COPILOT_MODEL ?? "claude-sonnet-5.5";
    return {
      command: [PROGRAM, "--prompt", prompt],
      env: {
        COPILOT_OFFLINE: "true",
        COPILOT_MODEL: model,
        COPILOT_PROVIDER_BASE_URL: baseUrl,
        ...(model.startsWith("claude")
          ? { COPILOT_PROVIDER_TYPE: "anthropic" }
          : { COPILOT_PROVIDER_WIRE_API: "responses" }),
        SSL_CERT_FILE: certificates,
        XDG_CACHE_HOME: UNPACKED,
      },
    };
  },
  readCall: (path) => ({ name: "view", input: { path } }),
};
