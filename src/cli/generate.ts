import { Command } from "commander";

export const generate = new Command("generate");
