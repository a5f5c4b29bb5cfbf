"""The rules about tasks, which the keeper and the API share. They start no thread and no process."""
