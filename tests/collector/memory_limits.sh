# Row 39: heavy churn stays below a container's limit, and true exhaustion is reported cleanly.
source "$(dirname "$0")/support/script.sh"

collected -O2 -o program "$sources/program.c"
mkdir limited unlimited
echo $((256 << 20)) >limited/memory.max
echo max >unlimited/memory.max

in_address_space() { (ulimit -v $(($1 << 10)) && "${@:2}"); }

prints "" env AUTUMN_GC_CGROUP=limited ./program churn 150 256
mentions "out of memory" env AUTUMN_GC_CGROUP=limited ./program exhaust 180 256
prints "" env AUTUMN_GC_LIMIT=96M ./program churn 56 96
mentions "out of memory" env AUTUMN_GC_CGROUP=unlimited AUTUMN_GC_LIMIT=64M ./program exhaust 40 64
prints "" env AUTUMN_GC_CGROUP=unlimited ./program churn 16 100
fails_with AUTUMN_GC_CGROUP env AUTUMN_GC_CGROUP=absent ./program churn 16 100

# Stacks and the arenas of `malloc` take their share of the addresses.
prints "" in_address_space 400 ./program churn 150 400
mentions "out of memory" in_address_space 400 ./program exhaust 200 400
