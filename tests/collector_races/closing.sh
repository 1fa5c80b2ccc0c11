# Weak references and links that are read around the close of marking.
source "$(dirname "$0")/support/script.sh"

force weak_before_close.m "shade weak loads" "weak == loaded"
force weak_after_close.m "shade weak loads" '!weak'
force weak_across_revival.m "check the generation again" '!weak'
force epoch_after_close.m "advance the epoch early" "autumn_weak_epoch() != epoch"
force link_before_clearing.c "a round after clearing links" is_intact
force link_in_revived_block.c "drop links with their holder" '!is_still_registered'
