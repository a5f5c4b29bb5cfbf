"""A scripted agent that speaks the Agent Client Protocol. Its argument is a JSON file with these keys:

updates   session updates to send once it is prompted
asks      a tool call to ask permission for. It then says which option was chosen, and that it is done
errors    the error to answer a method with, by the method's name
stop      why its turn ends (default end_turn)
"""

import json
import sys
from pathlib import Path

OPTIONS = [{"optionId": kind, "name": kind, "kind": kind} for kind in ("allow_once", "reject_once")]


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def update(news):
    send(method="session/update", params={"sessionId": "s", "update": news})


def take_turn(script):
    for news in script.get("updates", []):
        update(news)
    if "asks" in script:
        request = {"sessionId": "s", "toolCall": script["asks"], "options": OPTIONS}
        send(id="asked", method="session/request_permission", params=request)
        chosen = json.loads(input())["result"]["outcome"]["optionId"]
        said = {"type": "text", "text": f"{chosen}\nOUTCOME: done"}
        update({"sessionUpdate": "agent_message_chunk", "content": said})
    return {"stopReason": script.get("stop", "end_turn")}


def main():
    script = json.loads(Path(sys.argv[1]).read_text())
    for request in map(json.loads, sys.stdin):
        if error := script.get("errors", {}).get(request["method"]):
            send(id=request["id"], error=error)
        elif request["method"] == "session/prompt":
            send(id=request["id"], result=take_turn(script))
        else:
            send(id=request["id"], result={"protocolVersion": 1, "sessionId": "s"})


if __name__ == "__main__":
    main()
