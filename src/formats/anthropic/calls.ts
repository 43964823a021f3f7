import { nonEmpty, own, type JsonObject } from "../../json/record";
import type { CallFeed, Occasion } from "../call-feed";

/** Feeds a content block if it is a call or a result, a server tool's too, and says whether it was. */
export function feedBlock(feed: CallFeed, block: JsonObject, occasion: Occasion): boolean {
  const type = nonEmpty(block.type) ?? "";
  if (type.endsWith("tool_use")) {
    feed.call(block.id, block.name, block.input, occasion);
  } else if (type.endsWith("tool_result")) {
    const isError = block.is_error === true || Boolean(nonEmpty(own(block.content, "type"))?.endsWith("_error"));
    feed.result(block.tool_use_id, isError, occasion);
  } else {
    return false;
  }
  return true;
}
