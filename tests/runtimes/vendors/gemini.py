import json

from tests.runtimes.vendors import link

MODEL, CRITIC, EFFORT = "gemini-2.5-pro", "gemini-2.5-flash-lite", None


def install(box, url):
    link(box, "gemini")
    box.env |= {"GEMINI_API_KEY": "made-up", "GOOGLE_GEMINI_BASE_URL": url}
    settings = {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "privacy": {"usageStatisticsEnabled": False},
        "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    }
    box.write({".gemini/settings.json": json.dumps(settings)}, box.home)
