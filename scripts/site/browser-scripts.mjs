import { build } from "esbuild";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** Writes the scripts that the pages load. The search's records are in a script, since that also loads from disk. */
export async function writeScripts(folder, searchRecords) {
  const search = `window.searchRecords = ${JSON.stringify(searchRecords)};\n${await bundled("search-dialog.mjs")}`;
  await writeFile(join(folder, "assets/search.js"), search);
  await writeFile(join(folder, "assets/page.js"), await bundled("page-behaviour.mjs"));
}

async function bundled(file) {
  const entryPoints = [fileURLToPath(new URL(file, import.meta.url))];
  const { outputFiles } = await build({ entryPoints, bundle: true, minify: true, write: false });
  return outputFiles[0].text;
}
