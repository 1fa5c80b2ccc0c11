#!/usr/bin/env bash
# What `autumn leaks` finds, and does not, on the core classes under ARC.
# shellcheck source=../support/tools.sh
source "$(dirname "$0")/../support/tools.sh"
# shellcheck source=../support/leaks.sh
source "$support/leaks.sh"

check_builds arc autumn-cc -fobjc-arc -framework Foundation
