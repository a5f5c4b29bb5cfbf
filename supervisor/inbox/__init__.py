"""What needs the user: answering its items, notifying of new ones, and messages to and from agents."""
