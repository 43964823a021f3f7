/** Runs the jobs in turn, several times, so that a busy moment hits all alike. Gives each one's median in milliseconds. */
export function medians(rounds, jobs, before = () => {}) {
  const times = jobs.map(() => []);
  for (let round = 0; round < rounds; round++) {
    jobs.forEach((job, index) => {
      before();
      const started = performance.now();
      job();
      times[index].push(performance.now() - started);
    });
  }
  return times.map(median);
}

export const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

export const ms = (time) => (time < 1000 ? `${time.toFixed(time < 10 ? 1 : 0)} ms` : `${(time / 1000).toFixed(1)} s`);
