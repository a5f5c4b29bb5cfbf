"""Issue trackers, behind the `Tracker` protocol: the forges, seeds and beads."""
