import { cloudTpus } from "./cloud-tpus";
import { machines } from "./machines";
import { pools } from "./pools";
import { schemas } from "./schemas";
import { tpuPools } from "./tpu-pools";

export const cases = [...tpuPools, ...pools, ...machines, ...cloudTpus, ...schemas];
