import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeMember, encodeMember } from "../../src/schema/descriptor";

const FLAGS = ["required", "optional", "computed", "sensitive", "deprecated", "writeOnly", "closed"];
const common = {
  name: fc.stringMatching(/^[a-z][a-z_]{0,8}$/),
  collections: fc.array(fc.constantFrom("list", "set", "map"), { maxLength: 3 }),
  maxItems: fc.option(fc.integer({ min: 1, max: 99 }), { nil: undefined }),
  ...Object.fromEntries(FLAGS.map((flag) => [flag, fc.boolean()])),
};
const { member } = fc.letrec((tie) => ({
  member: fc.oneof(
    { maxDepth: 3 },
    fc.record({ ...common, element: fc.constantFrom("string", "number", "bool", "dynamic") }),
    fc.record({ ...common, element: fc.constant("string"), allowed: fc.array(fc.string()) }),
    fc.record({
      ...common,
      element: fc.constantFrom("block", "nested", "object"),
      members: fc.uniqueArray(tie("member"), { selector: ({ name }) => name, maxLength: 3 }),
    }),
  ),
}));

test("a member comes back whole from its descriptor", () => {
  const property = fc.property(member, (given) => {
    expect(decodeMember(given.name, JSON.parse(JSON.stringify(encodeMember(given))))).toEqual(given);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
