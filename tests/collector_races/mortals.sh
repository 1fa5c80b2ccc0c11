# Objects that wait for their finalizers while a cycle runs, and while the process forks.
source "$(dirname "$0")/support/script.sh"

force overtaken_marker.m "overtaken in the queue" is_intact
force fork_when_chosen.m
AUTUMN_ZOMBIES=1 force overtaking_zombies.m "scan the roots again" class_of
