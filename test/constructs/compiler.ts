import { join } from "node:path";
import ts from "typescript";
import { root } from "../../scripts/root";

/** What an editor knows of these programs. They seem to be inside the package, and so find it by its public names. */
export function openInEditor(sources: string[]) {
  const files = sources.map((_, index) => join(root, "test", `program-${index}.ts`).replaceAll("\\", "/"));
  const service = ts.createLanguageService({
    ...ts.sys,
    useCaseSensitiveFileNames: () => ts.sys.useCaseSensitiveFileNames,
    getCompilationSettings: () => ({ strict: true, module: ts.ModuleKind.Node16, types: [] }),
    getDefaultLibFileName: ts.getDefaultLibFilePath,
    getScriptFileNames: () => files,
    getScriptVersion: () => "1",
    getScriptSnapshot: (path) =>
      ts.ScriptSnapshot.fromString(sources[files.indexOf(path)] ?? ts.sys.readFile(path) ?? ""),
  });
  const errors = files.flatMap((file, index) =>
    service.getSemanticDiagnostics(file).map(({ start, messageText }) => ({
      line: sources[index].slice(sources[index].lastIndexOf("\n", start) + 1).split("\n", 1)[0],
      message: ts.flattenDiagnosticMessageText(messageText, "\n"),
    })),
  );
  const completionsAt = (position) =>
    service.getCompletionsAtPosition(files[0], position, {}).entries.map(({ name }) => name);
  return { errors, completionsAt };
}
