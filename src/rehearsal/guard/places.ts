import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { UserError } from "../../diagnostics";

const DEEPEST_FOLDER = 5;
const MOST_FOLDERS = 20_000;

/** How the engines, Pulumi, cdktf and make are told to work somewhere else. */
const ELSEWHERE = /^(?:--?(?:chdir|state|state-out|cwd|output|working-dir)|-C|-backend-config=path)(?:=(.*))?$/;

/** The files and folders in which a command may find state: its own folder, and those that its options name. */
export function placesOf(folder: string, args: readonly string[]): string[] {
  const named = args.flatMap((arg, index) => {
    const option = ELSEWHERE.exec(arg);
    return option ? [option[1] ?? args[index + 1] ?? ""] : [];
  });
  return [...new Set(["", ...named].map((path) => resolve(folder, path)))].filter((path) => existsSync(path));
}

/** The files at and below a place. Hidden folders and installed packages hold nobody's project. */
export function filesIn(place: string): string[] {
  if (!statSync(place).isDirectory()) return [place];
  const files: string[] = [];
  const folders = [{ path: place, depth: 0 }];
  for (const { path, depth } of folders) {
    if (folders.length > MOST_FOLDERS) {
      throw new UserError(
        `${place} has more than ${MOST_FOLDERS} folders, too many to search for real state. Run the command in its project's folder, or add --force.`,
      );
    }
    for (const entry of readdirSync(path, { withFileTypes: true })) {
      const inner = join(path, entry.name);
      if (!entry.isDirectory()) files.push(inner);
      else if (depth < DEEPEST_FOLDER && !/^(\.|node_modules$|site-packages$)/.test(entry.name))
        folders.push({ path: inner, depth: depth + 1 });
    }
  }
  return files;
}

export const ancestorsOf = (path: string): string[] =>
  dirname(path) === path ? [] : [dirname(path), ...ancestorsOf(dirname(path))];
