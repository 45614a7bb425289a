import { Command } from "commander";

export const hcl = new Command("hcl");
