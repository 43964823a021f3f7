import { existsSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../text/input-error";
import { suggest } from "../text/suggest";
import { builtInNames } from "../container/built-ins";

/** The file that a path or a package's name stands for, seen from a folder. */
export function resolvePlugin(specifier: string, cwd: string): string {
  const attempt = (find: () => string | undefined) => {
    try {
      return find();
    } catch {
      return undefined;
    }
  };
  const path = specifier.startsWith("file:") ? fileURLToPath(specifier) : resolve(cwd, specifier);
  // A link to a settings file keeps its own folder, which its rules start from. A pipe is a file too.
  if (attempt(() => (statSync(path).isDirectory() ? undefined : path))) return path;
  const from = createRequire(join(resolve(cwd), "index.js"));
  const isPath = /^(\.|\/|file:|[a-z]:[\\/])/i.test(specifier);
  const [, name = "", subpath = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
  const packageFolder = () =>
    from.resolve
      .paths(name)
      ?.map((folder) => join(folder, name))
      .find(existsSync);
  const file =
    attempt(() => exportedFile(path, ".")) ??
    attempt(() => from.resolve(path)) ??
    (isPath
      ? undefined
      : (attempt(() => from.resolve(specifier)) ?? attempt(() => exportedFile(packageFolder()!, `.${subpath}`))));
  if (file) return file;
  if (existsSync(path))
    throw new InputError(specifier, 'the folder has no plugin: give its package.json a "main", or name the file.');
  if (isPath || /\.([cm]?[jt]s|json)$/.test(specifier)) throw new InputError(specifier, "no such file");
  throw new InputError(
    specifier,
    `no built-in pack, file or installed package has this name. ${suggest(specifier, builtInNames())}`,
  );
}

/** `require.resolve` reads neither a folder's own `exports` nor a package that exports only for `import`. */
function exportedFile(folder: string, subpath: string): string | undefined {
  const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const { exports } = require("resolve.exports") as typeof import("resolve.exports");
  const conditions = { conditions: ["require"] };
  const [target] = exports(manifest, subpath, conditions) || [];
  return target && join(folder, target);
}
