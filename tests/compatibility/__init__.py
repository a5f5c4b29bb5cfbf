"""What later releases must keep: the public surface, and stores that earlier ones wrote."""
