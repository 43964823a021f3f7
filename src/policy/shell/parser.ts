import { lazily } from "../../json/record";

/** unbash, which loads when the first script is read. The build turns it into CommonJS, so that jest can load it too. */
export const shellParser = lazily(() => require("#unbash") as typeof import("#unbash"));
