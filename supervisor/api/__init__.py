"""What a user can do, and the rules about who may do it."""
