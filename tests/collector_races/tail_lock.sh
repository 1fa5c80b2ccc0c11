# Threads that change an object's last word while another holds or opens the lock in it.
source "$(dirname "$0")/support/script.sh"

force two_sleepers.m "assume other waiters" "all_get_through"
force waiter_while_opening.m "keep flags that were set meanwhile" "all_get_through"
force watched_while_opening.m "keep flags that were set meanwhile" "finalized == 1"
