import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";

type Edit = [RegExp, string];

const UNUSED_COMMANDS =
  "about|cloud|convert|deployment|do|env|insights|logs|neo|org|packagecmd|plugin|policy|schema|templatecmd|trace";

const WITHOUT_API_ERRORS: Edit[] = [
  [/^\t.*\/cmd\/pulumi\/cloud"\n/m, ""],
  [/\tvar apiErr \*cloud\.APIError.*?\n\t\}/s, ""],
];

/**
 * Most of the CLI's build time goes to commands that the tests never run, above all `pulumi api`, and to the clients of AWS,
 * Azure, Google and Vault, through which it can store state, wrap keys and read logs. These edits unhook both. They
 * touch neither the engine nor what the file backend does.
 */
const EDITS: Record<string, Edit[]> = {
  "cmd/pulumi/pulumi.go": [
    [new RegExp(`^\\t.*/cmd/pulumi/(${UNUSED_COMMANDS})"\\n`, "gm"), ""],
    [new RegExp(`^\\t+(cmd)?(${UNUSED_COMMANDS})\\.New\\w+Cmd\\(.*\\n`, "gim"), ""],
  ],
  "cmd/pulumi/cmd/cmd.go": WITHOUT_API_ERRORS,
  "cmd/pulumi/cmd/exit_codes.go": WITHOUT_API_ERRORS,
  "backend/diy/backend.go": [
    [/^\t.*\/(azureblob|gcsblob|s3blob|authhelpers|postgres)".*\n/gm, ""],
    [/gcsblob\.Scheme \{.*?\n\t\}/s, '"" {}'],
  ],
  "backend/diy/bucket.go": [
    [/^\tawss3 .*\n/m, ""],
    [/awss3\.CopyObjectInput/g, "struct{ CopySource *string }"],
  ],
  "operations/resources.go": [[/\tcase "cloud":.*?(?=\tdefault:)/s, ""]],
  "secrets/cloud/manager.go": [
    [/^\t.*\/(awskms|azurekeyvault|gcpkms|hashivault|cloudkms\/v1|authhelpers)".*\n/gm, ""],
    [/\tcase gcpkms\.Scheme:.*?(?=\tdefault:)/s, ""],
  ],
};

const NEEDLESS = /(^|\/)(testdata|testing\/test)\/|_test\.go$|^operations\/operations_/;

function edited(name: string, source: string): string {
  return (EDITS[name] ?? []).reduce((text, [pattern, replacement]) => {
    if (text.search(pattern) < 0) throw new Error(`${name} of this Pulumi release has nothing like ${pattern}`);
    return text.replace(pattern, replacement);
  }, source);
}

/** Copies Pulumi's Go module with the edits. File by file, since `cp` would keep the folders read-only. */
export function copyTrimmed(from: string, to: string): void {
  for (const path of readdirSync(from, { recursive: true, encoding: "utf8" })) {
    const name = path.replaceAll(sep, "/");
    if (NEEDLESS.test(name) || !statSync(join(from, path)).isFile()) continue;
    const content = readFileSync(join(from, path));
    mkdirSync(dirname(join(to, path)), { recursive: true });
    writeFileSync(join(to, path), name in EDITS ? edited(name, content.toString()) : content);
  }
}
