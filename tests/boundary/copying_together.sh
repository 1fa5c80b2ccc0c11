# Two threads copy one stack block. The loser can be met while the winner's allocation collects.
source "$(dirname "$0")/../collector/support/script.sh"

AUTUMN_GC_EVERY=1 at_each_level "$sources/program.m" -fblocks
