import { existsSync, statSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import type { SyntaxNode, Word } from "#unbash";
import { shellQuote } from "../../text/shell-quote";

/**
 * Makes absolute the words of a shell command that are paths from the user's folder, so that the command works in a
 * scratch folder. `.` stays, and so means the scratch folder.
 */
export function anchorPaths(command: string, folder: string): string {
  let anchored = command;
  const paths = wordsIn(command).filter(({ word, isProgram }) => isPathFrom(folder, word.value, isProgram));
  for (const { word } of paths.sort((a, b) => b.word.pos - a.word.pos))
    anchored = anchored.slice(0, word.pos) + shellQuote(resolve(folder, word.value)) + anchored.slice(word.end);
  return anchored;
}

function isPathFrom(folder: string, text: string, isProgram: boolean): boolean {
  const path = resolve(folder, text);
  if (isAbsolute(text) || path === folder || !existsSync(path)) return false;
  // A shell finds a bare program on the PATH, and a bare word that names a folder is as likely to be a subcommand.
  return text.includes("/") || (!isProgram && statSync(path).isFile());
}

function wordsIn(command: string): { word: Word; isProgram: boolean }[] {
  const { forEachChild, parse } = require("#unbash") as typeof import("#unbash");
  const words: { word: Word; isProgram: boolean }[] = [];
  const visit = (node: SyntaxNode): void => {
    if (node.type !== "Command") {
      forEachChild(node, visit);
      return;
    }
    for (const word of [node.name, ...node.suffix])
      if (word?.type === "Word") words.push({ word, isProgram: word === node.name });
  };
  visit(parse(command));
  return words;
}
