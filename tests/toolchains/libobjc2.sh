# Code from autumn-cc links with a library that was built against libobjc2's headers and library.
source "$(dirname "$0")/support/peer.sh"
need_prefix LIBOBJC2_PREFIX lib/libobjc.so libobjc2
source "$(dirname "$0")/support/script.sh"

omits autumn_ nm --dynamic "$peer/lib/libobjc.so"
theirs=("$CLANG" -O2 -fblocks -fexceptions -fobjc-exceptions -shared -fPIC "-I$peer/include"
    "$parts/theirs.m" "-L$peer/lib" "-Wl,-rpath,$peer/lib" -lobjc -o libtheirs.so)

for abi in gnustep-2.0 gnustep-2.2; do
    "${theirs[@]}" "-fobjc-runtime=$abi"
    for flags in -O0 -O2 '-O2 --inline=all'; do
        read -ra options <<<"$flags"
        in_mode arc "${options[@]}" "$parts/ours_arc.m" "$scratch/libtheirs.so" -o ours
        ./ours || fail "$abi with $flags"
    done
done
omits "$peer" ldd ours
