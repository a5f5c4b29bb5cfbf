from tests.runtimes.vendors import link

MODEL, CRITIC, EFFORT = "gpt-5", "gpt-5-mini", "high"


def install(box, url):
    link(box, "copilot")
    box.env |= {
        "COPILOT_OFFLINE": "true",
        "COPILOT_AUTO_UPDATE": "false",
        "COPILOT_PROVIDER_BASE_URL": f"{url}/v1",
        "COPILOT_PROVIDER_API_KEY": "made-up",
    }
