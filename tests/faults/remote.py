"""The bare origin, and its server on loopback. No fault kills the server, as it is on another machine."""

import socketserver
import subprocess
import threading
import time

# People's pushes carry an option, so that the faults are kept for the keeper's.
# The pause makes a push long enough to be struck.
PRE_RECEIVE = """[ "${GIT_PUSH_OPTION_COUNT:-0}" = 0 ] || exit 0
echo $PPID > keepers-push; sleep 0.3; ! rm refusing 2> /dev/null"""
# The branch has moved, and the client never hears of it.
AFTER_UPDATE = """[ "$1" = committed ] && grep -qsx $PPID keepers-push || exit 0
! rm hanging-up 2> /dev/null || kill -9 $PPID"""


class Remote:
    def __init__(self, box, env):
        self.path, self.down_until = box.folder / "origin.git", 0
        box.git("init", "-q", "--bare", self.path)
        box.git("config", "core.logAllRefUpdates", "true", cwd=self.path)
        box.git("config", "receive.advertisePushOptions", "true", cwd=self.path)
        for name, script in (("pre-receive", PRE_RECEIVE), ("reference-transaction", AFTER_UPDATE)):
            (self.path / "hooks" / name).write_text(f"#!/bin/sh\n{script}\n")
            (self.path / "hooks" / name).chmod(0o755)
        self._env = box.env | env
        self._server = socketserver.ThreadingTCPServer(("127.0.0.1", 0), self._serve)
        self._server.daemon_threads = True
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        self.url = f"git://127.0.0.1:{self._server.server_address[1]}/origin.git"

    def _serve(self, connection, *_):
        if time.monotonic() > self.down_until:
            options = ["--inetd", "--export-all", "--enable=receive-pack", "--log-destination=none"]
            daemon = ["git", "daemon", *options, f"--base-path={self.path.parent}", self.path]
            subprocess.run(daemon, stdin=connection, stdout=connection, env=self._env)
