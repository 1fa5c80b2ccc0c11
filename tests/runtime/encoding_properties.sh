# Seeded random types, given to the compiler: the size, alignment and offsets read from each
# encoding are the compiler's, and so is the place where a result of that type is returned.
# shellcheck source=../support/variants.sh
source "$(dirname "$0")/../support/variants.sh"

# The runtime does not export the classifier, so these programs are built from its sources.
runtime_sources=$here/../../src
variant=(-O0 "-I$runtime_sources" -I.)
build -c "$runtime_sources"/runtime/encoding_{parser,shape,convention}.c \
    "$runtime_sources"/os/{checker,own_memory,report,system}.c

build -o generate "$sources/generate.c"
./generate >random_types.h
program random_types "$sources/random_types.m" ./*.o
./random_types

program comparisons "$sources/comparisons.c" ./*.o
./comparisons
