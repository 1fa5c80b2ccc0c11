# A counted and a collected program work, or stop with a clear message, whatever they are denied.
# shellcheck shell=bash disable=SC2154
source "$(dirname "$0")/support/script.sh"

build_sweep
build_workloads
export FAILING_MALLOC=$scratch/failing_malloc.so
"${compile[@]}" -shared -fPIC -o "$FAILING_MALLOC" "$fixtures/failing_malloc.c"

status=0
for program in "${workloads[@]}"; do
    prints '' "$program"
    prints '' "$program" threads "$(scaled 300 10000)"
    prints '' "$program" stack 16
    prints '' "$program" nested 1024
    fails_with 'stack' "$program" nested 32
    prints '' "$program" never-membarrier
    for option in -v -d; do
        (ulimit $option 100000 && fails_with 'autumn: ' "$program" exhaust)
    done
    # A limit on data stands for strict overcommit: both count private memory that may be written.
    ./sweep address-space 4096 "$(scaled 4000 100)" 100000 "$program" || status=1
    ./sweep data-size 1024 "$(scaled 3000 100)" 70000 "$program" || status=1
    for hardship in allocation allocations-from system-call system-calls-from; do
        ./sweep $hardship 1 "$(scaled 17 1)" 100000 "$program" || status=1
    done
done
fails_with 'membarrier system call was allowed at start-up' ./counted deny-membarrier
prints '' ./collected deny-membarrier
exit $status
