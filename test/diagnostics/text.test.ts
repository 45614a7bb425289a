import { expect, test } from "vitest";
import { counted, nearest, printFindings } from "../../src/diagnostics";

const finding = { rule: "r", severity: "warning", address: "a", path: "p", message: "m", fix: "f", source: "s" };

test("the nearest name wins, and not the first that is near", () => {
  expect(nearest("node_cont", ["nodeConfig", "nodeCount"])).toBe("nodeCount");
  expect(nearest("banana", ["nodeConfig", "nodeCount"])).toBeUndefined();
});

test("counts have separators and plurals", () => {
  expect([1, 999, 1_234_567].map((count) => counted(count, "pool"))).toEqual([
    "1 pool",
    "999 pools",
    "1,234,567 pools",
  ]);
});

test("errors come first, and the same words once", () => {
  const alike = ["a", "b", "c", "d", "e"].map((address) => ({ ...finding, address }));
  expect(printFindings([...alike, { ...finding, severity: "error", file: "main.tf", line: 3 }]).split("\n")).toEqual([
    ...["error r: m", "  at a: p (main.tf:3)", "  fix: f", "  source: s", ""],
    ...[
      "warning r: m",
      "  at a: p",
      "  at b: p",
      "  at c: p",
      "  and 2 other resources",
      "  fix: f",
      "  source: s",
      "",
    ],
  ]);
});

test("a user's text cannot move the cursor", () => {
  expect(printFindings([{ ...finding, address: "a\u001b[2J" }])).toContain("at a\\u001b[2J: p");
});
