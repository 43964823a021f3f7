/**
 * All of `toolpact/core`, and the functions that load plugins from files.
 *
 * @module toolpact
 */
export * from "./core";
export { loadPlugin } from "./sources/load-plugin";
export { loadPolicy } from "./sources/load-policy";
