import { Command } from "commander";

export const check = new Command("check");
