/** Loads the config file. The emulator sees no Terraform addresses, so only suppressions without one apply to it. */
export async function rulesToIgnore(config: string | undefined, named: readonly string[] = []): Promise<string[]> {
  const { suppressions } = (await import("../rules")).loadConfig(config);
  return [...named, ...suppressions.flatMap(({ rule, address }) => (address === undefined ? [rule] : []))];
}
