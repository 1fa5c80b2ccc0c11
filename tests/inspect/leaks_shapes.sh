#!/usr/bin/env bash
# Grouping, abbreviation, deep graphs and progress, on snapshots that the test draws.
# shellcheck source=../support/tools.sh
source "$(dirname "$0")/../support/tools.sh"

python3 -B "$fixtures/commands/shapes.py"
