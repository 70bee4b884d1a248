// Runs in the sandbox. Writes the shape of OpenClaw's config, as src/agents/openclaw/shape.ts defines one.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

// biome-ignore lint/suspicious/noExplicitAny: these are the internals of the package's own copy of Zod.
type Zod = any;

const DIST = "/agent/node_modules/openclaw/dist";
/** Code runs before these are checked, but only to refuse a key, so what follows still holds. */
const CHECKED_AS_WRITTEN = /^(?:agents\.entries(?:\.\*)?|(?:nodeHost\.)?mcp\.servers)$/;

function numberShape({ _zod: { def } }: Zod): unknown {
  const checks: Zod[] = [def, ...(def.checks ?? []).map((check: Zod) => check._zod.def)];
  const isWhole = checks.some(({ format = "" }) => format.includes("int"));
  const bound = (kind: string, step: number): number | undefined => {
    const found = checks.findLast(({ check }) => check === kind);
    return found && found.value + (isWhole && !found.inclusive ? step : 0);
  };
  return { number: isWhole ? "whole" : "any", least: bound("greater_than", 1), most: bound("less_than", -1) };
}

/** One flat list of options, with all the fixed values in one of them. */
function unionOf(shapes: readonly Zod[]): unknown {
  const flat = shapes.flatMap((shape) => shape.or ?? shape);
  const is = flat.flatMap((shape) => shape.is ?? []);
  const or = [...(is.length ? [{ is }] : []), ...flat.filter((shape) => !shape.is)];
  return or.length === 1 ? or[0] : { or };
}

/** What we cannot express is "any", which raises no alarm. */
function shapeOf(schema: Zod, key: string, above: readonly Zod[]): unknown {
  const { def, values } = schema._zod;
  if (above.includes(schema) || def.coerce) return "any";
  const inner = (next: Zod, step?: string): unknown =>
    shapeOf(next, [key, step].filter(Boolean).join("."), [...above, schema]);
  switch (def.type) {
    case "string":
    case "boolean":
    case "null":
    case "never":
      return def.type;
    case "number":
      return numberShape(schema);
    case "enum":
    case "literal":
      return { is: [...values] };
    case "optional":
    case "nonoptional":
    case "default":
    case "prefault":
    case "readonly":
      return inner(def.innerType);
    case "nullable":
      return unionOf([inner(def.innerType), "null"]);
    case "lazy":
      return inner(schema._zod.innerType);
    case "pipe":
      return inner(def.in._zod.def.type === "transform" && CHECKED_AS_WRITTEN.test(key) ? def.out : def.in);
    case "union":
      return unionOf(def.options.map((option: Zod) => inner(option)));
    case "array":
      return { each: inner(def.element, "*") };
    case "record":
      return { keys: {}, others: inner(def.valueType, "*") };
    case "object": {
      const entries = Object.entries<Zod>(def.shape);
      const needs = entries.flatMap(([name, value]) => (value.safeParse(undefined).success ? [] : name));
      const others = def.catchall ? inner(def.catchall, "*") : "any";
      return {
        keys: Object.fromEntries(entries.map(([name, value]) => [name, inner(value, name)])),
        others: others === "never" ? undefined : others,
        needs: needs.length ? needs : undefined,
      };
    }
    default:
      if (!/^(?:any|unknown)$/.test(def.type)) console.error(`Not checked: ${key} (${def.type})`);
      return "any";
  }
}

for (const name of readdirSync(DIST).filter((each) => /\.m?js$/.test(each))) {
  const alias = /^export .*\bOpenClawSchema as (\w+)/m.exec(readFileSync(`${DIST}/${name}`, "utf8"))?.[1];
  if (!alias) continue;
  writeFileSync("/out/shape.json", JSON.stringify(shapeOf((await import(`${DIST}/${name}`))[alias], "", [])));
  process.exit(0);
}
throw new Error("No file of this package exports OpenClawSchema.");
