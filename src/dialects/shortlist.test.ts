import { builtInNames, builtInPack } from "../container/packs";
import { compileDialect } from "./dialect-engine";
import type { DialectPack } from "./dialect-pack";

const packs = builtInNames()
  .map(builtInPack)
  .filter((pack): pack is DialectPack => pack.kind === "dialect");
const lines = packs.flatMap(({ examples = [] }) => examples.map(({ line }) => line));

test.each(packs)("$name reads a line alike before and after it has sorted its rules", (pack) => {
  const readWith = (dialect: ReturnType<typeof compileDialect>, line: (typeof lines)[number]) => [
    dialect.recognises(line),
    dialect.toEvents(line),
  ];
  const seasoned = compileDialect(pack, pack.name);
  for (let count = 0; count < 1000; count++) readWith(seasoned, {});
  for (const line of lines)
    expect(readWith(seasoned, line)).toEqual(readWith(compileDialect(pack, pack.name, true), line));
});
