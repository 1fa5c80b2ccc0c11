# What the tests of hostile surroundings source. They change nothing but their own processes.
# shellcheck shell=bash disable=SC2034
# shellcheck source=../../support/tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../support/tools.sh"

compile+=(-Wno-unused-command-line-argument)

build_sweep() {
    "${compile[@]}" "-I$checkout/src" -o sweep "$fixtures"/{sweep,trial}.c \
        "$checkout/src/inspect/graph.c"
}

workloads=(./counted ./collected)
build_workloads() {
    local flags=("-O$(scaled 0 2)" -D_GNU_SOURCE "-I$support" -framework Foundation)
    autumn-cc "${flags[@]}" -o counted "$fixtures/workload.m"
    autumn-cc --gc "${flags[@]}" -o collected "$fixtures/workload.m"
}
