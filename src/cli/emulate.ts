import { Command } from "commander";

export const emulate = new Command("emulate");
