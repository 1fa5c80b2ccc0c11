# The shadow graph must fail without any one barrier or safeguard, or its passing would mean little.
source "$(dirname "$0")/support/script.sh"

# must_fail WHAT PROGRAM [SAFEGUARD]: a run stops at its first fault, mostly within a second.
must_fail() {
    local seed output
    for seed in {1..20}; do
        output=$(on_checked_library "$2" 5 "$seed" 3 "${@:3}" 2>&1) && continue
        # The collector's own assertions may notice first. A crash says too little to count.
        if [[ $output == *"a live block was freed"* || $output == *"broken invariant"* ]]; then
            echo "without $1, seed $seed: $output"
            return
        fi
    done
    fail "no fault was found without $1"
}

collected -O2 -o whole "$here/shadow_graph.c"
on_checked_library ./whole 1 1 3 "no such safeguard"

for barrier in words atomics parts tears copies arguments; do
    collected -O2 -Xbarriers "--without=$barrier" -o lacking "$here/shadow_graph.c"
    must_fail "$barrier" ./lacking
done
for safeguard in publish shade remember "rescan after a foreign call" "rounds until quiet"; do
    must_fail "$safeguard" ./whole "$safeguard"
done
