import spawn from "cross-spawn";
import {
  copyFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { InputError } from "../../text/input-error";
import { compileWildcard } from "../../text/wildcard";

/** Where a new package keeps its packed copy of toolpact. */
export const OWN_COPY = "vendor/toolpact.tgz";

/**
 * Packs the toolpact at `root` into a new package, which can then be installed anywhere.
 * No registry has toolpact. A link to `root` would not do: npm would run the build there, which only a clone can do,
 * and the path means nothing on another machine.
 */
export function writeOwnCopy(root: string, folder: string): void {
  const staging = mkdtempSync(join(tmpdir(), "toolpact-init-"));
  try {
    copyPublishedFiles(root, staging);
    const packed = pack(staging);
    mkdirSync(dirname(join(folder, OWN_COPY)), { recursive: true });
    copyFileSync(packed, join(folder, OWN_COPY));
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

/** Returns the path of the tarball. The options overrule a user's settings, and keep npm off the network. */
function pack(folder: string): string {
  const options = ["--offline", "--no-dry-run", "--loglevel=error", "--pack-destination=."];
  const { error, status, stderr } = spawn.sync("npm", ["pack", ...options], { cwd: folder, encoding: "utf8" });
  if (error || status !== 0)
    throw new InputError("npm pack", `it failed, so nothing was written: ${error?.message ?? stderr.trim()}`);
  return join(
    folder,
    readdirSync(folder).find((name) => name.endsWith(".tgz"))!,
  );
}

function copyPublishedFiles(root: string, copy: string): void {
  const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8")) as { files: string[] };
  for (const pattern of [...manifest.files, "LICENSE*"]) {
    const parent = dirname(pattern);
    for (const name of readdirSync(join(root, parent)).filter(compileWildcard(basename(pattern))))
      cpSync(join(root, parent, name), join(copy, parent, name), { recursive: true, dereference: true });
  }
  // npm would run the build before it packs, even with --ignore-scripts in some versions.
  const built = { ...manifest, scripts: undefined, devDependencies: undefined };
  writeFileSync(join(copy, "package.json"), JSON.stringify(built, null, 2) + "\n");
}
