# Each fuzz target gets through its seeds, which include whatever has once crashed it.
# shellcheck shell=bash disable=SC2154
source "$(dirname "$0")/support/script.sh"

prepare_targets -O0
build_core_targets "${core[@]}"
for target in "${targets[@]}"; do
    mentions Executed "./$target" -close_fd_mask=1 "seeds/$target"/*
done
