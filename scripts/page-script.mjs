import { build } from "esbuild";

/** Bundles the script that the timeline's page carries. esbuild escapes `</script`, so the result is safe to inline. */
export async function buildPageScript() {
  await build({
    entryPoints: ["src/timeline/browser/main.ts"],
    outfile: "dist/timeline/page/script.bundle.js",
    bundle: true,
    platform: "browser",
    format: "iife",
    target: "es2022",
    logLevel: "error",
  });
}
