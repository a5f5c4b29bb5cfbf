from tests.runtimes.vendors import link

MODEL, CRITIC, EFFORT = "gpt-5", "gpt-5-mini", "high"


def install(box, url):
    link(box, "codex")
    box.env |= {"MOCK_KEY": "made-up"}
    config = f"""
model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false
# The sandboxes are under /tmp, where Codex may write unless told otherwise.
sandbox_workspace_write.exclude_slash_tmp = true
[model_providers.mock]
name = "mock"
base_url = "{url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
"""
    box.write({".codex/config.toml": config}, box.home)
