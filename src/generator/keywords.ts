const KEYWORDS = new Set(
  `await break case catch class const continue debugger default delete do else enum export extends false finally for
  function if implements import in instanceof interface let new null package private protected public return static
  super switch this throw true try typeof var void while with yield`.split(/\s+/),
);

/** Whether JavaScript refuses a word as the name of a variable. */
export const isKeyword = (word: string): boolean => KEYWORDS.has(word);
