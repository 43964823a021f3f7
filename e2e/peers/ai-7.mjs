import { pruneMessages } from "ai-7";
import { pruningPlugin } from "./pruning.mjs";

export default pruningPlugin("ai-7", pruneMessages);
