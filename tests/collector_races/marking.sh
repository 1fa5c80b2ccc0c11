# Pointers that move while the collector marks, and more work than its queue holds.
source "$(dirname "$0")/support/script.sh"

force into_scanned_block.c shade is_intact
force onto_stack.c "rounds until quiet" is_intact
force into_foreign_global.c "scan the roots again" is_intact
force late_hand_over.c "note activity after sharing" is_intact
force queue_overflow.c "dirty on overflow" is_intact
force remembered_overflow.c
