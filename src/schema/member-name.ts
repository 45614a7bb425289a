/** Names that would hide a member of the core's base classes, or that jsii cannot carry to other languages. */
const TAKEN = new Set(["build", "system", "self", "node", "software", "import_from", "move_to", "tf_resource_type"]);

/** As in the incumbent, a letter after a digit starts a word too: `md5hash` is `md5Hash`. */
export const pascalCase = (name: string): string =>
  name.replaceAll(/(?:^|[_-]+)(.?)|(?<=\d)([a-z])/g, (_, first, afterDigit) => (first ?? afterDigit).toUpperCase());

export const camelCase = (name: string): string => pascalCase(name).replace(/^./, (first) => first.toLowerCase());

/** The property that users write in TypeScript for a Terraform attribute or block. */
export function memberName(name: string): string {
  if (TAKEN.has(name)) return `${camelCase(name)}Attribute`;
  if (name === "equals") return "equalTo";
  // Kept for compatibility, down to `geth_details` becoming `fetchhDetails`.
  return camelCase(name).replace(/^get(?=[a-z])/i, "fetch");
}
