/**
 * All of `toolpact/core`, with a guard that looks at the disk, and the functions that read and write files.
 *
 * @module toolpact
 */
export * from "./core";
export { appendEvent } from "./io/append-event";
export { installedGuard, type Installed, type InstalledGuard } from "./setup/installed-guard";
export { createGuard } from "./sources/guard-on-disk";
export { createToolpact } from "./sources/toolpact-on-disk";
export { loadPlugin } from "./sources/load-plugin";
export { loadPolicy } from "./sources/load-policy";
