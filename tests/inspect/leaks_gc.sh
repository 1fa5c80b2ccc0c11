#!/usr/bin/env bash
# What `autumn leaks` finds, and does not, on the core classes under the collector.
# shellcheck source=../support/tools.sh
source "$(dirname "$0")/../support/tools.sh"
# shellcheck source=../support/leaks.sh
source "$support/leaks.sh"

check_builds gc autumn-cc --gc -framework Foundation
