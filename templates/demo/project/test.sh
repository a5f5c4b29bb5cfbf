#!/bin/sh
greeting=$(sh greet.sh Ada)
[ "$greeting" = "Hello, Ada" ] || { echo "Expected 'Hello, Ada', got '$greeting'"; exit 1; }
