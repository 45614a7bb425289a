import { Command, Option } from "commander";

interface Options {
  readonly format: "text" | "json" | "sarif";
  readonly strict?: boolean;
  readonly config?: string;
  readonly listRules?: boolean;
}

export const check = new Command("check")
  .summary("name TPU, GKE and schema mistakes before apply")
  .description("Check Terraform for mistakes that would otherwise show during an apply. Works offline.")
  .argument("[paths...]", "folders, *.tf and *.tf.json files, a plan as JSON, or - for standard input", ["."])
  .addOption(
    new Option("--format <format>", "sarif is for code scanning").choices(["text", "json", "sarif"]).default("text"),
  )
  .option("--strict", "let warnings fail too")
  .option("--config <file>", "suppressions and additions to the catalog (default: the nearest torusform.json)")
  .option("--list-rules", "list the rules instead")
  .addHelpText(
    "after",
    `
Examples:
  torusform check                                     this folder and those below it
  torusform check cdktf.out                           a synthesized app
  tofu show -json tfplan | torusform check -          a plan, with modules and variables worked out
  torusform check --format sarif > torusform.sarif

Exit status: 0 with no error; 1 with errors; 2 for input that cannot be read or holds nothing to check.`,
  )
  .action(async (paths: string[], { format, strict, config, listRules }: Options) => {
    const rules = await import("../rules");
    const { printResult, printRules } = await import("./check-text");
    const asJson = (value: unknown): string => JSON.stringify(value, null, 2);
    if (listRules) return console.log(format === "text" ? printRules(rules.listRules()) : asJson(rules.listRules()));

    const result = await (await import("../inputs")).checkPaths(paths, { config });
    process.exitCode = rules.fails(result.findings, strict ? "strict" : "on") ? 1 : 0;
    if (format === "text") console.log(printResult(result));
    else
      console.log(
        asJson(format === "json" ? result : (await import("./check-sarif")).toSarif(result, rules.listRules())),
      );
  });
