import { createHash } from "node:crypto";
import { isAbsolute, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { version } from "../../package.json";
import type { Finding } from "../diagnostics";
import type { CheckResult, ListedRule } from "../rules";

/** Code scanning matches a file by its path from the root of the checkout, which is where jobs run. */
function uriOf(file: string): string {
  const path = relative(".", file);
  const steps = path.split(sep);
  return steps[0] === ".." || isAbsolute(path) ? pathToFileURL(file).href : steps.map(encodeURIComponent).join("/");
}

/** In a SARIF message, square brackets make links. */
const plain = (text: string): string => text.replaceAll(/[\\[\]]/g, "\\$&");

/** SARIF 2.1.0. Suppressed findings are left out, since GitHub would show them as open. */
export function toSarif({ findings, suppressed, checked, unknown }: CheckResult, all: readonly ListedRule[]): object {
  const used = new Set(findings.map(({ rule }) => rule));
  const rules = all.filter(({ id }) => used.has(id));
  const toResult = ({ rule, severity, address, path, message, fix, file = "", line = 1 }: Finding): object => {
    const place = `${address}${path && `.${path}`}`;
    return {
      ruleId: rule,
      ruleIndex: rules.findIndex(({ id }) => id === rule),
      level: severity,
      message: { text: plain(`${place}: ${message} Fix: ${fix}`) },
      locations: [
        {
          physicalLocation: { artifactLocation: { uri: uriOf(file) }, region: { startLine: line } },
          logicalLocations: [{ fullyQualifiedName: place, kind: "resource" }],
        },
      ],
      // So that an alert keeps its identity when lines move.
      partialFingerprints: {
        "torusform/v1": createHash("sha256")
          .update(`${rule} ${uriOf(file)} ${place}`)
          .digest("hex"),
      },
    };
  };
  const toRule = ({ id, severity, summary, source }: ListedRule): object => ({
    id,
    shortDescription: { text: summary },
    help: { text: `${summary} Source: ${source}` },
    ...(source.startsWith("https://") && { helpUri: source }),
    defaultConfiguration: { level: severity },
  });
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "torusform", version, rules: rules.map(toRule) } },
        results: findings.map(toResult),
        properties: { checked, unknown, suppressed: suppressed.length },
      },
    ],
  };
}
