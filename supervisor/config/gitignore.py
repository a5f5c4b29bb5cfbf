from supervisor.git.gitignore import ignore, is_ignored, is_tracked

__all__ = ["ignore", "is_ignored", "is_tracked"]
