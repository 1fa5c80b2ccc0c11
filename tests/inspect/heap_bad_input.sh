#!/usr/bin/env bash
# Wrong operands, damaged snapshots and hostile names, for `autumn leaks` and `autumn heap`.
# shellcheck source=../support/tools.sh
source "$(dirname "$0")/../support/tools.sh"

python3 -B "$fixtures/commands/bad_input.py"
