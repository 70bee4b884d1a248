import { expect, test } from "vitest";
import { notChecked } from "../src/lsp/diagnostics.ts";

test("a check that crashes says so, and hides a secret that its error quotes", () => {
  const secret = ["ghp", "R8x2LmQ7vT4bN9cK1dW6yH3jF5sZ0aP2eU7g"].join("_");
  expect(notChecked(new TypeError(`Cannot read ${secret}`)).message).toBe(
    "This repository was not checked: Cannot read [hidden]\nThis is a bug in agent-budget.",
  );
});
