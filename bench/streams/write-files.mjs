// Takes a format's name, and then pairs of a path and a size. Writes those files, and prints their counts as JSON.
import { FORMATS, writeFormat } from "./formats.mjs";

const [name, ...files] = process.argv.slice(2);
const counts = [];
for (let index = 0; index < files.length; index += 2)
  counts.push(writeFormat(FORMATS[name], files[index], Number(files[index + 1])));
console.log(JSON.stringify(counts));
