import json

from tests.runtimes.vendors import link

MODEL, CRITIC, EFFORT = "mock/gpt-4.1", "mock/gpt-4.1-mini", "high"


def install(box, url):
    link(box, "opencode")
    off = ("AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS", "SHARE")
    box.env |= {f"OPENCODE_DISABLE_{name}": "1" for name in off} | {"npm_config_offline": "true"}
    provider = {
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": f"{url}/v1", "apiKey": "made-up"},
        "models": {"gpt-4.1": {"variants": {"high": {"reasoningEffort": "high"}}}, "gpt-4.1-mini": {}},
    }
    box.write({".config/opencode/opencode.json": json.dumps({"provider": {"mock": provider}})}, box.home)
