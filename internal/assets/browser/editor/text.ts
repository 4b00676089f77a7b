// What the editor and its CodeMirror bundle, which are compiled apart, agree on.

export interface Diagnostic {
  severity: "error" | "warning";
  message: string;
  /** Present when the code is a bundle: the line is then in that file, and not in this text. */
  file?: string;
  /** From 1. It is 0 or absent when the diagnostic has no place. */
  line?: number;
  /** From 1, in characters. */
  column?: number;
}

/** What a line spent, as the gutter shows it. */
export interface LineMark {
  line: number;
  label: string;
  title: string;
  /** From 0 to 4. */
  heat: number;
}

/** The editable text, in a textarea or in CodeMirror. Offsets count UTF-16 units. */
export interface Text {
  replace(code: string): void;
  select(offset: number): void;
  focus(): void;
  mark?(diagnostics: Diagnostic[]): void;
  /** Shows a gutter of these, or none if there are none. */
  markCosts?(marks: LineMark[]): void;
}

export interface Member {
  name: string;
  /** Its type, or a function's parameters. */
  detail: string;
  help: string;
  callable: boolean;
}

export interface RichOptions {
  nonce: string;
  label: string;
  /** CodeMirror's own English phrases, translated. */
  phrases: Record<string, string>;
  /** What may follow this code: members after a dot, and otherwise the globals. */
  membersBefore(code: string): Member[];
}

export type RichEditor = (textarea: HTMLTextAreaElement, options: RichOptions) => Text;

/** The offset of a line and column. One that is out of range gives the nearest place. */
export function offsetOf(code: string, line: number, column: number): number {
  const lines = code.split("\n");
  const index = Math.min(Math.max(line, 1), lines.length) - 1;
  const start = lines.slice(0, index).reduce((sum, text) => sum + text.length + 1, 0);
  return start + [...(lines[index] ?? "")].slice(0, Math.max(column - 1, 0)).join("").length;
}
