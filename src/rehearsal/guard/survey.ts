import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { readJsonFile } from "../../diagnostics";
import { readText } from "../../inputs";
import { CONFIGURATION_FILE, entriesIn, readBlocks } from "../configuration";
import { bodiesIn, isBody } from "../json";
import { ancestorsOf, filesIn } from "./places";

/** Where some projects keep their state. */
export interface Survey {
  /** A sentence for each that keeps it out of reach. */
  readonly remote: string[];
  /** Files that may not exist yet. */
  readonly stateFiles: Set<string>;
}

const PULUMI_PROJECTS = ["Pulumi.yaml", "Pulumi.yml", "Pulumi.json"];

export async function survey(places: readonly string[]): Promise<Survey> {
  const found: Survey = { remote: [], stateFiles: new Set() };
  const files = new Set(places.flatMap(filesIn).filter((file) => existsSync(file)));
  for (const file of files) {
    if (file.endsWith(".tfstate") || places.includes(file)) found.stateFiles.add(file);
    else if (CONFIGURATION_FILE.test(file)) await surveyConfiguration(file, found);
    else if (basename(file) === "terragrunt.hcl") found.remote.push(`${file} leaves the backend to Terragrunt.`);
  }
  for (const folder of new Set([...files].filter((file) => CONFIGURATION_FILE.test(file)).map(dirname)))
    surveyInitialised(folder, found);

  // Pulumi looks for its project upwards.
  const above = places.flatMap(ancestorsOf).flatMap((folder) => PULUMI_PROJECTS.map((name) => join(folder, name)));
  for (const file of [...files, ...above])
    if (PULUMI_PROJECTS.includes(basename(file)) && existsSync(file)) surveyPulumi(file, found);
  return found;
}

function noteBackend(origin: string, folder: string, type: string, settings: unknown, found: Survey): void {
  if (type !== "local") {
    found.remote.push(`${origin} has the remote backend "${type}".`);
    return;
  }
  const [{ path, workspace_dir } = {}] = bodiesIn(settings);
  if (`${path}${workspace_dir}`.includes("${"))
    found.remote.push(`${origin} works out the path of its state as it runs.`);
  if (typeof path === "string") found.stateFiles.add(resolve(folder, path));
  const workspaces = typeof workspace_dir === "string" && resolve(folder, workspace_dir);
  if (workspaces && existsSync(workspaces))
    for (const file of filesIn(workspaces)) if (file.endsWith(".tfstate")) found.stateFiles.add(file);
}

async function surveyConfiguration(file: string, found: Survey): Promise<void> {
  // Most files cannot have one, and the HCL parser is slow to start.
  if (!/\b(backend|cloud)\b(?![.-])/.test(await readText(file))) return;
  for (const { kind, body } of await readBlocks(dirname(file), [basename(file)])) {
    if (kind !== "terraform") continue;
    if (body.cloud) noteBackend(file, dirname(file), "cloud", body.cloud, found);
    for (const [type, settings] of entriesIn(body.backend)) noteBackend(file, dirname(file), type, settings, found);
  }
}

/** `init` records the backend, with the settings that it was given on the command line. */
function surveyInitialised(folder: string, found: Survey): void {
  const file = resolve(folder, process.env.TF_DATA_DIR || ".terraform", "terraform.tfstate");
  const [{ backend } = {}] = existsSync(file) ? bodiesIn(readJsonFile(file)) : [];
  if (isBody(backend) && backend.type) noteBackend(file, folder, `${backend.type}`, backend.config, found);
}

function surveyPulumi(project: string, found: Survey): void {
  const path = /^file:\/\/([^?]*)/.exec(process.env.PULUMI_BACKEND_URL ?? "")?.[1];
  if (path === undefined) {
    found.remote.push(
      `${project} would use the backend that Pulumi is logged in to. Set PULUMI_BACKEND_URL to file:// and an empty folder.`,
    );
    return;
  }
  const stacks = resolve(dirname(project), decodeURIComponent(path).replace(/^~/, homedir()), ".pulumi", "stacks");
  for (const name of existsSync(stacks) ? readdirSync(stacks, { recursive: true, encoding: "utf8" }) : []) {
    if (/\.json(\.gz)?$/.test(name)) found.stateFiles.add(join(stacks, name));
  }
}
