import { isIPv4 } from "node:net";
import { invalid } from "../api-error";

export interface IpRange {
  readonly first: number;
  readonly size: number;
}

export const formatAddress = (address: number): string =>
  [24, 16, 8, 0].map((shift) => (address >>> shift) & 255).join(".");

/** Reads a block such as 10.2.0.0/29, which must start where a block of its size does. */
export function ipRange(cidr: string | undefined, field = "cidr"): IpRange {
  const [, address = "", bits] = /^(.*)\/(3[0-2]|[12]?\d)$/.exec(cidr ?? "") ?? [];
  const problem = `Invalid value for field '${field}': ${JSON.stringify(cidr ?? "")}`;
  if (!isIPv4(address)) throw invalid(`${problem} is not an IPv4 block, such as 10.0.0.0/20.`);
  const first = address.split(".").reduce((sum, part) => sum * 256 + Number(part), 0);
  const size = 2 ** (32 - Number(bits));
  if (first % size === 0) return { first, size };
  throw invalid(`${problem} has host bits set. The block is ${formatAddress(first - (first % size))}/${bits}.`);
}

export const overlap = (a: IpRange, b: IpRange): boolean => a.first < b.first + b.size && b.first < a.first + a.size;
