// What package assets supplies when it compiles this code.

/** The messages of one area of package locale, or of one table in it, as in "messages:viewer". */
declare module "messages:*" {
  export const t: import("./text").Translate;
}

/** Where the CodeMirror bundle is served, or "" in a binary built without it. */
declare const RICH_EDITOR_URL: string;
