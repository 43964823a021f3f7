/**
 * Checks plugins against the spec.
 *
 * @module toolpact/conformance
 */
export type { Failure } from "./case";
export { describeConformance, type DescribeOptions, type TestFramework } from "./describe-conformance";
export type { PluginSource } from "./harness/open-harness";
export type { Host, HostResult, HostSession, ListedTool } from "./host/host";
export type { ConformanceOptions } from "./options";
export type { CaseResult, ConformanceReport, HostCounts, HostOutcome, NotChecked } from "./report";
export { runConformance } from "./run-conformance";
