"""A Pairer and a policy in Python. Check them with:

    toolpact conform --exec 'python3 examples/python/providers.py'
"""
import json
import sys

STATUS = {"PostToolUse": "success", "PostToolUseFailure": "failure"}


def pair(events):
    def of_kind(*kinds):
        return [
            event
            for event in events
            if isinstance(event, dict)
            and event.get("hook_event_name") in kinds
            and isinstance(event.get("tool_use_id"), str)
            and event["tool_use_id"]
        ]

    def key(event):
        return str(event.get("session_id")), event["tool_use_id"]

    posts = {key(post): post for post in of_kind(*STATUS)}
    pairs = []
    for pre in of_kind("PreToolUse"):
        post = posts.get(key(pre))
        pairs.append(
            {
                "pre": pre,
                "post": post,
                "status": STATUS[post["hook_event_name"]] if post else "in_progress",
                "duration_ms": post.get("duration_ms") if post else None,
                "tool_use_id": pre["tool_use_id"],
                "tool_name": pre.get("tool_name"),
            }
        )
    return pairs


def decide(request):
    if request["tool_name"].startswith("mcp__"):
        return {"behavior": "allow"}
    return {"behavior": "deny", "message": "The host runs all tools."}


def start():
    return {
        "protocol": 1,
        "providers": [
            {"name": "python-pairer", "kind": "pairer"},
            {"name": "python-policy", "kind": "policy", "profiles": ["host-executes"]},
        ],
    }


OPERATIONS = {"start": start, "pair": pair, "decide": decide}

for line in sys.stdin.buffer:
    message = json.loads(line)
    try:
        reply = {"result": OPERATIONS[message["op"]](**message.get("input", {}))}
    except Exception as error:
        reply = {"error": f"raised {error!r}"}
    print(json.dumps({"id": message["id"], **reply}), flush=True)
