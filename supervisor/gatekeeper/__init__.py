"""Answers an agent's permission requests.

Fixed rules decide first (`rules`), then a model (`judge`). What neither decides goes to the user.
"""
