import { dirname, join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { root } from "../../scripts/root";
import { requirePeers } from "../support/peers";

const load = await requirePeers("incumbent");
const entries = [join(root, "lib", "index.d.ts"), join(dirname(load.resolve("@cdktf/provider-google")), "index.d.ts")];
const paths = Object.fromEntries(["cdktf", "constructs"].map((name) => [name, [join(root, "node_modules", name)]]));
const program = ts.createProgram(entries, { strict: true, types: [], module: ts.ModuleKind.Node16, paths });
const checker = program.getTypeChecker();

const exportsOf = (symbol) =>
  new Map(
    checker
      .getExportsOfModule(symbol)
      .map((e) => [e.name, e.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(e) : e]),
  );
const isFromCore = (symbol) =>
  symbol.declarations?.every((node) => /node_modules\/(cdktf|constructs)\//.test(node.getSourceFile().fileName));

/** A type in a spelling that two declarations share if they accept the same code. */
function spell(type) {
  if (type.isUnion()) return [...new Set(type.types.map(spell))].sort().join(" | ");
  // Allowed values are offered beside `string & {}`, which is any string.
  if (type.isStringLiteral() || (type.isIntersection() && type.types[0].flags & ts.TypeFlags.String)) return "string";
  if (!(type.flags & ts.TypeFlags.Object)) return checker.typeToString(type);
  if (checker.isArrayType(type)) return `(${spell(checker.getTypeArguments(type)[0])})[]`;
  const [call] = type.getCallSignatures();
  if (call) return signature(call);
  if (type.getStringIndexType()) return `{ [key]: ${spell(type.getStringIndexType())} }`;
  return !type.isClass() && type.getProperties().length === 0 ? "{}" : type.symbol.name;
}

function signature(call) {
  const parameters = checker
    .getExpandedParameters(call)[0]
    .map((parameter) => spell(checker.getTypeOfSymbol(parameter)));
  // A block object fits its own struct, so naming it beside the struct adds nothing.
  return `(${parameters.join(", ").replace(/ \| \w+OutputReference|\w+OutputReference \| /, "")}) => ${spell(call.getReturnType())}`;
}

function isReadonly(symbol) {
  if (ts.getCheckFlags(symbol) & ts.CheckFlags.Mapped)
    return Boolean(ts.getCheckFlags(symbol) & ts.CheckFlags.Readonly);
  if (symbol.flags & ts.SymbolFlags.Accessor) return !(symbol.flags & ts.SymbolFlags.SetAccessor);
  return Boolean(ts.getDeclarationModifierFlagsFromSymbol(symbol) & ts.ModifierFlags.Readonly);
}

function members(type) {
  const visible = type.getProperties().filter((symbol) => {
    const isHidden = ts.getDeclarationModifierFlagsFromSymbol(symbol) & ts.ModifierFlags.NonPublicAccessibilityModifier;
    return !isHidden && symbol.name !== "prototype";
  });
  return visible
    .map((symbol) => {
      if (isFromCore(symbol)) return symbol.name;
      const optional = symbol.flags & ts.SymbolFlags.Optional ? "?" : "";
      return `${isReadonly(symbol) ? "readonly " : ""}${symbol.name}${optional}: ${spell(checker.getTypeOfSymbol(symbol))}`;
    })
    .sort();
}

function describe(symbol) {
  if (symbol.flags & ts.SymbolFlags.Interface) return members(checker.getDeclaredTypeOfSymbol(symbol));
  const value = checker.getTypeOfSymbol(symbol);
  if (!(symbol.flags & ts.SymbolFlags.Class)) return [spell(value)];
  const statics = members(value).map((member) => `static ${member}`);
  return [
    ...value.getConstructSignatures().map(signature),
    ...statics,
    ...members(checker.getDeclaredTypeOfSymbol(symbol)),
  ];
}

test("every export of every module has the incumbent's type", () => {
  const [ours, theirs] = entries.map((entry) => exportsOf(checker.getSymbolAtLocation(program.getSourceFile(entry))));
  expect(theirs.size).toBe(1470);
  const differences = [];
  for (const [namespace, module] of theirs) {
    const [found, wanted] = [exportsOf(ours.get(namespace)), exportsOf(module)];
    expect([...found.keys()].sort(), namespace).toEqual([...wanted.keys()].sort());
    for (const [name, symbol] of wanted) {
      const [has, needs] = [new Set(describe(found.get(name))), new Set(describe(symbol))];
      for (const line of has) if (!needs.has(line)) differences.push(`${name} + ${line}`);
      for (const line of needs) if (!has.has(line)) differences.push(`${name} - ${line}`);
    }
  }
  expect(differences).toEqual(["GoogleProvider + readonly functions: GoogleProviderFunctions"]);
});
