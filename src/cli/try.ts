import { Command } from "commander";

export const rehearse = new Command("try");
