import { BEGIN } from "../../conversation/patch/patch";
import { isRecord } from "../../json/record";
import { parseShell } from "../../policy/shell/syntax";
import { fromFolder } from "../../text/file-path";

const PATCH_PROGRAM = /(^|\/)apply_?patch$/;

/** What may be a patch, and the folder that its paths start from, as seen from the call's own. */
export interface PatchText {
  text: string;
  folder: string;
}

/** The patches that a shell tool's input applies. A mapping refuses such a call, since no other shell could run it. */
export function shellPatches(input: unknown): PatchText[] {
  if (isRecord(input)) return Object.values(input).flatMap(shellPatches);
  // A command may be a list of words, which ends in a patch or in a script.
  const words: unknown[] = [input].flat();
  const last = words.at(-1);
  if (typeof last !== "string" || !last.includes(BEGIN)) return [];
  return words.length === 2 && PATCH_PROGRAM.test(String(words[0])) ? [{ text: last, folder: "." }] : patchesIn(last);
}

/** A patch may also reach its program through a pipe or a variable, so each command of the script is searched. */
function patchesIn(script: string): PatchText[] {
  const commands = parseShell(script).commands.filter(({ restates }) => !restates);
  if (!commands.some(({ words }) => PATCH_PROGRAM.test(words[0]?.value ?? ""))) return [];
  let folder = ".";
  return commands.flatMap(({ words, stdin }) => {
    const [program, ...operands] = words.map(({ value }) => value);
    if (program === "cd") folder = fromFolder(folder, operands.at(-1) ?? "~");
    return [...operands, ...stdin].filter((text) => text.includes(BEGIN)).map((text) => ({ text, folder }));
  });
}
