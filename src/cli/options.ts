/** Parses an option that may be repeated. */
export const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];

/** Parses an option that may be repeated, and that also takes several names with commas between them. */
export const listed = (text: string, earlier: string[] = []): string[] => [...earlier, ...text.split(",")];
