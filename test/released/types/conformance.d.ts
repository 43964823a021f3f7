import type { Plugin, RulePack } from "./index";
export interface CaseResult extends Partial<Failure> {
  id: string;
  requirements: string[];
  provider: string;
  status: "passed" | "failed" | "skipped" | "warned" | "known" | "error";
  description: string;
}
export interface ConformanceOptions {
  only?: readonly string[];
  seed?: number;
  fixtures?: readonly string[];
  baseline?: string;
  spec?: string;
  timeout?: number;
  exec?: string;
}
export interface ConformanceReport {
  ok: boolean;
  spec: string;
  seed: number;
  passed: number;
  failed: number;
  skipped: number;
  warned: number;
  known: number;
  errors: number;
  results: CaseResult[];
}
export interface DescribeOptions extends ConformanceOptions {
  framework?: TestFramework;
}
export interface Failure {
  message: string;
  pointer?: string;
  expected?: unknown;
  actual?: unknown;
  input?: Record<string, unknown>;
  seed?: number;
  breaks?: string;
}
export type PluginSource = string | Plugin | RulePack;
export interface TestFramework {
  describe(name: string, body: () => void): unknown;
  it(name: string, body: () => Promise<void>, timeoutMs?: number): unknown;
  afterAll?(body: () => Promise<void>): unknown;
  after?(body: () => Promise<void>): unknown;
}
export declare function describeConformance(
  plugins?: PluginSource | readonly PluginSource[],
  options?: DescribeOptions,
): void;
export declare function runConformance(
  plugins?: PluginSource | readonly PluginSource[],
  options?: ConformanceOptions,
): Promise<ConformanceReport>;
