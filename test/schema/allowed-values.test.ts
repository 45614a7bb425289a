import { expect, test } from "vitest";
import { googleSchema } from "../../src/schema";
import { allowedValues } from "../../src/schema/allowed-values";

test.each([
  ['The tier. Possible values: ["BASIC", "PREMIUM"]', ["BASIC", "PREMIUM"], true],
  ["Valid values are RED, GREEN or BLUE. Defaults to RED.", ["RED", "GREEN", "BLUE"], false],
  ["Accepted values: `pd-ssd`, `pd-standard`, and `pd-ssd`.", ["pd-ssd", "pd-standard"], false],
  ["Possible values:\n* FAST: soon\n* SLOW: later", ["FAST", "SLOW"], false],
])("%j lists %j", (description, allowed, closed) => {
  expect(allowedValues(description)).toEqual({ allowed, closed });
});

test.each(["The name.", "Valid values are between 1 and 10.", "Supported values are URLs of images."])(
  "%j lists none",
  (description) => expect(allowedValues(description)).toBeUndefined(),
);

test("provider 7 has over a thousand such lists", () => {
  const all = (members) => members.flatMap((member) => [member, ...all(member.members ?? [])]);
  const listed = all(googleSchema(7).entities.flatMap(({ members }) => members)).filter(({ allowed }) => allowed);
  expect(listed.length).toBeGreaterThan(1100);
});
