import { Command } from "commander";

export const slices = new Command("slices");
