#!/bin/sh
# pip, with the build's secrets where it was given them. They are mounted, and reach no layer.
if [ -s /run/secrets/ca ]; then export PIP_CERT=/run/secrets/ca; fi
if [ -s /run/secrets/pip ]; then export PIP_CONFIG_FILE=/run/secrets/pip; fi
exec pip --no-cache-dir "$@"
