import { type Body, isBody, type Step } from "../rules";

/** A file as Terraform JSON, whichever syntax it was written in. */
export interface Document {
  readonly file: string;
  readonly content: unknown;
  lineOf(path: readonly Step[]): number | undefined;
}

/** Terraform JSON may write any block as an object or as an array of objects. */
export const blocksIn = (value: unknown): Body[] => [value].flat().filter(isBody);

/** The entries of one level of labels, without comments. */
export const labelled = (value: unknown): [label: string, inside: unknown][] =>
  blocksIn(value).flatMap((block) => Object.entries(block).filter(([label]) => label !== "//"));
