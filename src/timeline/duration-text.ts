/** `42 ms`, `1.2 s`, `3 min 5 s`; `-` where it is not known. */
export function durationText(ms: number | null): string {
  if (typeof ms !== "number") return "-";
  if (ms < 1000) return `${Math.round(ms)} ms`;
  const seconds = Math.round(ms / 1000);
  return seconds < 60 ? `${(ms / 1000).toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}
