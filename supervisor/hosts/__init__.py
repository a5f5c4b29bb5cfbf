"""Starts, watches and ends the processes of runs, each in a tmux window or as a detached process."""
