"""The MCP server and the hooks through which the user's own Claude Code steers a team."""
