import type { ValidateFunction } from "ajv";
import { lazyLibrary } from "../base/built.ts";
import type { BundleVersion } from "./bundle-versions.ts";
import type { MCP_SCHEMAS } from "./schemas.ts";

export function validatorOf<Value>(name: keyof typeof MCP_SCHEMAS | `mcpb-${BundleVersion}`): ValidateFunction<Value> {
  return lazyLibrary<ValidateFunction<Value>>(`${name}-validator`)();
}
