# Ranges of roots that change while a cycle runs.
source "$(dirname "$0")/support/script.sh"

force added_again.c
