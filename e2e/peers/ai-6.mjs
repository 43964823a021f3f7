import { pruneMessages } from "ai-6";
import { pruningPlugin } from "./pruning.mjs";

export default pruningPlugin("ai-6", pruneMessages);
