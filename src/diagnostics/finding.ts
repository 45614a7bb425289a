export type Severity = "error" | "warning" | "note";

/** One thing worth telling the user, as data. Printing is a separate step. */
export interface Finding {
  /** A readable, stable id, such as `tpu-node-count`. */
  readonly rule: string;
  readonly severity: Severity;
  /** The resource: a construct path in an app, a Terraform address elsewhere. */
  readonly address: string;
  /** The property inside it, spelled as the user writes it. Empty for the resource as a whole. */
  readonly path: string;
  /** What was found and what is allowed. */
  readonly message: string;
  readonly fix: string;
  /** Where the rule comes from. */
  readonly source: string;
  /** Present when the resource was read from a file. */
  readonly file?: string;
  /** Counted from 1. */
  readonly line?: number;
}
