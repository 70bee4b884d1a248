import type { ValidateFunction } from "ajv";
import { lazyLibrary } from "../base/built.ts";
import type { MCP_SCHEMAS } from "./schemas.ts";

export function validatorOf<Value>(name: keyof typeof MCP_SCHEMAS): ValidateFunction<Value> {
  return lazyLibrary<ValidateFunction<Value>>(`${name}-validator`)();
}
