import { createColors } from "picocolors";
import { counted, printFindings, type TextOptions, tally } from "../diagnostics";
import type { CheckResult, ListedRule } from "../rules";

const { red, yellow, cyan, bold, dim } = createColors(process.stdout.isTTY === true && process.stdout.hasColors());
const STYLES = { error: red, warning: yellow, note: cyan, strong: bold, faint: dim };
const paint: TextOptions["paint"] = (style, text) => STYLES[style](text);

export function printResult({ findings, suppressed, checked, unknown }: CheckResult): string {
  const summary = [
    `Checked ${counted(checked, "resource")}: ${tally(findings)}${suppressed.length > 0 ? `, ${suppressed.length} suppressed` : ""}.`,
    `${counted(unknown, "value")} ${unknown === 1 ? "was" : "were"} not yet known${unknown > 0 ? ", and so not judged" : ""}.`,
  ].join(" ");
  return findings.length > 0 ? `${printFindings(findings, { paint })}\n${summary}` : summary;
}

export function printRules(rules: readonly ListedRule[]): string {
  const width = Math.max(...rules.map(({ id }) => id.length));
  return rules
    .map(({ id, severity, summary }) => `${id.padEnd(width)}  ${severity.padEnd(7)}  ${summary.replaceAll("`", "")}`)
    .join("\n");
}
