import { openclawHome } from "../support/openclaw.ts";
import { ruleTable } from "../support/rule-table.ts";

ruleTable("image-size", {
  "the default": { files: openclawHome() },
  "half as large again": { files: openclawHome({ imageMaxDimensionPx: 1800 }) },
  "twice the side": {
    files: openclawHome({ imageMaxDimensionPx: 2400 }),
    finds: ["openclaw.json:6 warning"],
    says: ["2,400 pixels", "4 times", "imageMaxDimensionPx to 1200"],
  },
});
