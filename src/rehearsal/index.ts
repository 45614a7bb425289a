export { type RehearsalOptions, rehearse } from "./rehearse";
export { allowing, runEmulated } from "./run-command";
export { type Shell, shellCommands } from "./shell";
