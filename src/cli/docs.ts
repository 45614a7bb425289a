import { Command } from "commander";

export const docs = new Command("docs");
