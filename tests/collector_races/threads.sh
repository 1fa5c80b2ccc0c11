# Threads that return from foreign code, fork, arrive, end or publish at a bad moment.
source "$(dirname "$0")/support/script.sh"

force return_while_seized.c "wait while seized" '!seizure->is_holding'
force fork_at_each_point.c
force company_in_solitude.c "end solitude" is_intact
force detach_while_ending.c "notice a late detachment" is_reclaimed
force detach_while_joining.c "detach only its result" autumn_gc_retain_count
force stale_word_while_sweeping.c "claim only whole blocks" autumn_gc_is_local
