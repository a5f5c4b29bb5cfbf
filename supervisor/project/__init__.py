"""A repository as supervisor sees it: its settings, who pays, its models, and its first set-up."""
