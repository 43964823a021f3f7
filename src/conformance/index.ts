/**
 * Checks plugins against the spec.
 *
 * @module toolpact/conformance
 */
export type { Failure } from "./case";
export type { CaseResult, ConformanceReport } from "./report";
export { runConformance } from "./run-conformance";
