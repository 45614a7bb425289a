import type { GpuFacts, Source } from "../model";
import { A4X, AUTOSCALER, DEPLOY_GPUS } from "./sources";

/** What GKE's autoscaler believes, which may be narrower than what the API accepts. Also the source of the families. */
export const GPU_SOURCE: Source = { from: [AUTOSCALER, DEPLOY_GPUS, A4X], asOf: "2026-08-21" };

export const GPUS = {
  "nvidia-tesla-a100": {
    machineTypes: {
      "a2-highgpu-1g": { gpus: 1 },
      "a2-highgpu-2g": { gpus: 2 },
      "a2-highgpu-4g": { gpus: 4 },
      "a2-highgpu-8g": { gpus: 8 },
      "a2-megagpu-16g": { gpus: 16 },
    },
    partitionSizes: ["1g.5gb", "2g.10gb", "3g.20gb", "7g.40gb"],
  },
  "nvidia-a100-80gb": {
    machineTypes: {
      "a2-ultragpu-1g": { gpus: 1, localSsds: 1 },
      "a2-ultragpu-2g": { gpus: 2, localSsds: 2 },
      "a2-ultragpu-4g": { gpus: 4, localSsds: 4 },
      "a2-ultragpu-8g": { gpus: 8, localSsds: 8 },
      "a2-ultragpu-1g-nolssd": { gpus: 1 },
      "a2-ultragpu-2g-nolssd": { gpus: 2 },
      "a2-ultragpu-4g-nolssd": { gpus: 4 },
      "a2-ultragpu-8g-nolssd": { gpus: 8 },
    },
    partitionSizes: ["1g.10gb", "2g.20gb", "3g.40gb", "7g.80gb"],
  },
  "nvidia-h100-80gb": {
    machineTypes: {
      "a3-highgpu-1g": { gpus: 1, localSsds: 2 },
      "a3-highgpu-2g": { gpus: 2, localSsds: 4 },
      "a3-highgpu-4g": { gpus: 4, localSsds: 8 },
      "a3-highgpu-8g": { gpus: 8, localSsds: 16 },
      "a3-edgegpu-8g": { gpus: 8, localSsds: 16 },
      "a3-highgpu-8g-nolssd": { gpus: 8 },
      "a3-edgegpu-8g-nolssd": { gpus: 8 },
      "a3-highgpu-1g-nolssd": { gpus: 1 },
      "a3-highgpu-2g-nolssd": { gpus: 2 },
      "a3-highgpu-4g-nolssd": { gpus: 4 },
    },
    partitionSizes: ["1g.10gb", "1g.20gb", "2g.20gb", "3g.40gb", "7g.80gb"],
  },
  "nvidia-h100-mega-80gb": {
    machineTypes: { "a3-megagpu-8g": { gpus: 8, localSsds: 16 }, "a3-megagpu-8g-nolssd": { gpus: 8 } },
    partitionSizes: ["1g.10gb", "1g.20gb", "2g.20gb", "3g.40gb", "7g.80gb"],
  },
  "nvidia-h200-141gb": {
    machineTypes: {
      "a3-ultragpu-8g": { gpus: 8, localSsds: 32, bootDiskTypes: ["hyperdisk-balanced"] },
      "a3-ultragpu-8g-nolssd": { gpus: 8, bootDiskTypes: ["hyperdisk-balanced"] },
    },
    partitionSizes: ["1g.18gb", "1g.35gb", "2g.35gb", "3g.71gb", "7g.141gb"],
  },
  "nvidia-b200": {
    machineTypes: { "a4-highgpu-8g": { gpus: 8, localSsds: 32 }, "a4-highgpu-8g-nolssd": { gpus: 8 } },
    partitionSizes: ["1g.23gb", "1g.45gb", "2g.45gb", "3g.90gb", "7g.180gb"],
  },
  "nvidia-gb200": {
    workloadTopology: "1x72",
    arm: true,
    machineTypes: { "a4x-highgpu-4g": { gpus: 4, localSsds: 4 }, "a4x-highgpu-4g-nolssd": { gpus: 4 } },
    partitionSizes: ["1g.23gb", "1g.47gb", "2g.47gb", "3g.93gb", "7g.186gb"],
  },
  "nvidia-gb300": {
    workloadTopology: "1x72",
    arm: true,
    machineTypes: { "a4x-maxgpu-4g-metal": { gpus: 4, localSsds: 4 } },
  },
  "nvidia-l4": {
    machineTypes: {
      "g2-standard-4": { gpus: 1 },
      "g2-standard-8": { gpus: 1 },
      "g2-standard-12": { gpus: 1 },
      "g2-standard-16": { gpus: 1 },
      "g2-standard-24": { gpus: 2 },
      "g2-standard-32": { gpus: 1 },
      "g2-standard-48": { gpus: 4 },
      "g2-standard-96": { gpus: 8 },
    },
  },
  "nvidia-rtx-pro-6000": {
    machineTypes: {
      "g4-standard-6": { gpus: 1, fractional: true },
      "g4-standard-12": { gpus: 1, fractional: true },
      "g4-standard-24": { gpus: 1, fractional: true },
      "g4-standard-48": { gpus: 1 },
      "g4-standard-96": { gpus: 2 },
      "g4-standard-192": { gpus: 4 },
      "g4-standard-384": { gpus: 8 },
    },
    partitionSizes: [
      "1g.24gb",
      "1g.24gb.gfx",
      "1g.24gb.me",
      "1g.24gb.me.all",
      "1g.24gb-me",
      "2g.48gb",
      "2g.48gb.gfx",
      "2g.48gb.me.all",
      "2g.48gb-me",
      "4g.96gb",
      "4g.96gb.gfx",
    ],
  },
  "nvidia-tesla-t4": { n1MaxVcpus: { 1: 48, 2: 48, 4: 96 } },
  "nvidia-tesla-p4": { n1MaxVcpus: { 1: 24, 2: 48, 4: 96 } },
  "nvidia-tesla-v100": { n1MaxVcpus: { 1: 12, 2: 24, 4: 48, 8: 96 } },
  "nvidia-tesla-p100": { n1MaxVcpus: { 1: 16, 2: 32, 4: 64 }, retired: "its support ended on 2026-09-15" },
  "nvidia-tesla-k80": { retired: "Google no longer lists it" },
} as const satisfies Record<string, GpuFacts>;
