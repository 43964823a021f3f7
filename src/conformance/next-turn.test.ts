import { describeConformance, runConformance } from "./index";

const { setImmediate: realImmediate } = globalThis;
const options = { only: ["law/policy/decision"] };

async function throughDescribe(plugin) {
  const bodies = [];
  const framework = { describe: (_, body) => body(), it: (_, body) => bodies.push(body) };
  describeConformance(plugin, { ...options, framework });
  for (const body of bodies) await body();
}

afterEach(() => jest.useRealTimers());

test.each([
  ["runConformance", (plugin) => runConformance(plugin, options)],
  ["describeConformance", throughDescribe],
])("%s lets the event loop turn within a case, even under fake timers", async (_, run) => {
  jest.useFakeTimers();
  const callsByTurn = [0];
  let isRunning = true;
  const countTurns = () => {
    callsByTurn.push(0);
    if (isRunning) realImmediate(countTurns);
  };
  realImmediate(countTurns);
  const decide = () => void (callsByTurn[callsByTurn.length - 1] += 1);
  await run({ apiVersion: 1, name: "counting", controlPolicies: [{ decide }] });
  isRunning = false;
  expect(callsByTurn.reduce((sum, calls) => sum + calls)).toBeGreaterThanOrEqual(200);
  expect(Math.max(...callsByTurn)).toBeLessThanOrEqual(64);
});
