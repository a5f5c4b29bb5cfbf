"""Answers an agent's permission requests: local rules, then a model, then the human."""
