import opencode from "../support/agents/opencode.mjs";
import { checkOnePolicy } from "../support/one-policy.mjs";

checkOnePolicy(opencode);
