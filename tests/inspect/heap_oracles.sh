#!/usr/bin/env bash
# Leaks, dominators, roots and references of random graphs, against naive methods.
# shellcheck source=../support/tools.sh
source "$(dirname "$0")/../support/tools.sh"

python3 -B "$fixtures/commands/oracles.py"
