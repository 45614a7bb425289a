import { parse } from "@humanwhocodes/momoa";
import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonOutline } from "../../src/inputs/json-outline";
import { lineIn } from "../../src/inputs/outline";

/** The path and the line of everything in a syntax tree. */
const placesIn = (node, path = []) =>
  (node.members ?? node.elements ?? []).flatMap((inner, index) => {
    const here = [...path, inner.name?.value ?? index];
    return [[here, inner.loc.start.line], ...placesIn(inner.value, here)];
  });

test("every key and element is on the line where a JSON parser finds it", () => {
  const text = fc.string({ unit: fc.constantFrom(...'a{}[]:,"\\\n é') });
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 4 }, fc.oneof(text, fc.integer(), fc.constant(null)), tie("list"), tie("object")),
    list: fc.array(tie("value"), { maxLength: 3 }),
    object: fc.dictionary(text, tie("value"), { maxKeys: 3 }),
  }));
  fc.assert(
    fc.property(value, fc.constantFrom("", "\t", "\r\n "), (content, indent) => {
      const json = `\n${JSON.stringify({ content }, null, indent)}`;
      const places = placesIn(parse(json).body);
      const outline = jsonOutline(json);
      expect(places.map(([path]) => [path, lineIn(outline, path)])).toEqual(places);
    }),
    { seed: 4, numRuns: 300 },
  );
});
