export { type ConvertedStack, convertStack, type SchemaSource } from "./convert-stack";
export { readSchemaFile, readStacks, type Stack } from "./stacks";
export { writeStacks } from "./write";
