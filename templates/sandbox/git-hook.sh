#!/bin/sh
# Runs the repository's own hook of this name, if it has one, inside the sandbox.

# Take back the setting that made git run this script, so that git names the real hooks folder.
export GIT_CONFIG_COUNT="$SUPERVISOR_GIT_CONFIG_COUNT"
hook=$(git rev-parse --path-format=absolute --git-path "hooks/${0##*/}") || exit
[ -x "$hook" ] || exit 0
eval "exec ${SUPERVISOR_CONFINE:?} \"\$hook\" \"\$@\""
