import json

from tests.runtimes.vendors import link

MODEL, CRITIC, EFFORT = "mock/gpt-5", "mock/gpt-5-mini", "high"


def install(box, url):
    link(box, "pi")
    box.env |= {"PI_OFFLINE": "1", "PI_SKIP_VERSION_CHECK": "1", "PI_TELEMETRY": "0"}
    models = [{"id": "gpt-5", "reasoning": True}, {"id": "gpt-5-mini"}]
    provider = {"baseUrl": f"{url}/v1", "api": "openai-completions", "apiKey": "made-up", "models": models}
    box.write({".pi/agent/models.json": json.dumps({"providers": {"mock": provider}})}, box.home)
