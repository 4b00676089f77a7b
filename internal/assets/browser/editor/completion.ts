// Works out what the code before the cursor refers to. Code being typed seldom parses, so this reads it backwards.

import { GLOBALS, type Shape, VIEW } from "./shapes";
import type { Member } from "./text";

/** A name followed by members and indexes, as in view.me.players[i].pos. */
const PATH = String.raw`[\w$]+(?:\??\.[\w$]+|\[[^\]\n]*\])*`;
const NAME = /[\w$]+$/;
const LONGEST_NAME = 100;

/** What may follow this code: the members of the value before its last dot, or else the globals. */
export function membersBefore(code: string): Member[] {
  const owner = beforeDot(code);
  const shape = owner === undefined ? GLOBALS : shapeAtEnd(owner);
  return Object.entries(shape?.members ?? {}).map(([name, [{ detail, result }, help]]) => ({
    name,
    detail,
    help,
    callable: result !== undefined,
  }));
}

/** The code without its final "." or "?.", if it has one. A spread's three dots do not count. */
function beforeDot(code: string): string | undefined {
  const text = code.trimEnd();
  if (!text.endsWith(".") || text.endsWith("...")) return undefined;
  return text.slice(0, /[?!]\.$/.test(text.slice(-2)) ? -2 : -1);
}

/** The shape of the expression with which the code ends. */
function shapeAtEnd(code: string): Shape | undefined {
  const text = code.trimEnd();
  if (text.endsWith("]")) return shapeAtEnd(beforeBrackets(text, "[", "]"))?.element;
  if (text.endsWith(")")) return shapeAtEnd(beforeBrackets(text, "(", ")"))?.result;
  const name = NAME.exec(text.slice(-LONGEST_NAME))?.[0];
  if (!name) return undefined;
  const before = text.slice(0, -name.length);
  // A dot that ends the line above may end a comment's sentence.
  const owner = before.endsWith(".") ? beforeDot(before) : undefined;
  return owner === undefined ? shapeOfVariable(name, before) : shapeAtEnd(owner)?.members?.[name]?.[0];
}

function beforeBrackets(text: string, open: string, close: string): string {
  let depth = 0;
  for (let index = text.length - 1; index >= 0; index--) {
    if (text[index] === close) depth++;
    else if (text[index] === open && --depth === 0) return text.slice(0, index);
  }
  return "";
}

/** Follows a variable to the last place before it that gave it a value. */
function shapeOfVariable(name: string, before: string): Shape | undefined {
  if (name === "view") return VIEW;
  if (name === "arena") return GLOBALS.members?.arena?.[0];
  const variable = String.raw`(?<![\w$.])${name.replaceAll("$", "\\$")}(?![\w$])`;
  const origins: [pattern: string, shape: (upToEnd: string) => Shape | undefined][] = [
    [String.raw`decide\s*(?:=\s*(?:function\s*)?)?\(?\s*${variable}`, () => VIEW],
    [String.raw`${variable}\s*=\s*${PATH}(?=\s*[,;\n])`, shapeAtEnd],
    [String.raw`${variable}\s+of\s+${PATH}`, (code) => shapeAtEnd(code)?.element],
    [String.raw`${variable}(?:\s*,\s*[\w$]+)*\s*\}\s*=\s*${PATH}`, (code) => shapeAtEnd(code)?.members?.[name]?.[0]],
    [
      String.raw`(?=\.(?:map|forEach|filter|find|findIndex|some|every)\(\s*(?:function\s*)?\(?\s*${variable})`,
      (code) => shapeAtEnd(code)?.element,
    ],
  ];
  const [latest] = origins
    .flatMap(([pattern, shape]) =>
      [...before.matchAll(new RegExp(pattern, "g"))].map((found) => ({ end: found.index + found[0].length, shape })),
    )
    .sort((a, b) => b.end - a.end);
  return latest?.shape(before.slice(0, latest.end));
}
