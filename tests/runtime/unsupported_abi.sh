# An image built for an older ABI stops the program with a message that names the file.
# shellcheck source=../support/variants.sh
source "$(dirname "$0")/../support/variants.sh"

refusal="was compiled for an unsupported Objective-C ABI"

for level in -O0 -O2; do
    variant=("$level")
    program opener "$here/support/open_libraries.c"
    for abi in gnustep-1.9 gcc; do
        library old "$sources/old.m" "-fobjc-runtime=$abi"
        fails_with "libold.so $refusal" ./opener ./libold.so
        program linked "$here/support/open_libraries.c" -Wl,--no-as-needed -lold
        fails_with "libold.so $refusal" ./linked
        program old_program "$here/support/open_libraries.c" "$sources/old.m" "-fobjc-runtime=$abi"
        fails_with "old_program $refusal" ./old_program
    done
done
