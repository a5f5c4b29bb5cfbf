import os
import sys

from tests.faults.trial import run

if os.environ.get("OWN_MOUNTS"):
    run(*map(int, sys.argv[1:4]), *sys.argv[4:])
else:
    # A mount namespace of its own, for a small disk that can really be filled.
    unshare = ["unshare", "--mount", *["--map-root-user"] * (os.geteuid() != 0)]
    os.execvpe("unshare", [*unshare, *sys.orig_argv], {"PATH": os.environ["PATH"], "OWN_MOUNTS": "1"})
