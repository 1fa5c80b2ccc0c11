#!/usr/bin/env bash
# A use of a freed object is named, with the lines that used, freed and allocated it.
# shellcheck source-path=SCRIPTDIR/../support
# shellcheck source=../support/tools.sh
source "$(dirname "$0")/../support/tools.sh"
# shellcheck source=../support/history.sh
source "$support/history.sh"
export AUTUMN_ZOMBIES=1
source=history_zombies.m
freed="freed at discard \($(marked $source frees)\)"
allocated="allocated at make \($(marked $source allocates)\) at main"

check_uses() {
    aborts ./program message
    says "^autumn: -\[Shape draw\] was sent to 0x[0-9a-f]+, which is already deallocated"
    says "used at main \($(marked $source sends)\) $freed at main [^ ]+ $allocated [^ ]+ $"
    for use in retain autorelease; do
        aborts ./program $use
        says "^autumn: $use of the Shape at .* $freed .* $allocated"
    done
    for use in release pool; do
        aborts ./program $use
        says "^autumn: over-release of the Shape at .* $freed .* $allocated"
    done
    aborts ./program manual && says '^autumn: -\[Shape release\] was sent'
    aborts ./program struct && says '^autumn: -\[Shape extent\] was sent'
    aborts ./program dispose && says "^autumn: disposal of the Shape .* $freed"
    aborts ./program thread && says "$freed .*$allocated"
    aborts ./program block
    says "^autumn: call of the _NSConcreteMallocBlock .* used at use_block \($(marked $source calls)\)"
    prints '' ./program none
}

autumn-cc -g -O2 --inline=all -framework Foundation "$fixtures/$source" -o program
check_uses
"${compile[@]}" -g -O0 "$fixtures/$source" "${core[@]}" -o program
check_uses

aborts ./program vanished 'Gone %s é' && says '^autumn: -\[Gone %s é draw\] was sent'
aborts ./program reaping && says "$freed"
./program print 2>report
says "^autumn: the history of 0x[0-9a-f]+ $freed .* $allocated .* is not a block with a history"
AUTUMN_ZOMBIES=0 mentions 'history is off' ./program print

echo "the oldest zombies go, so that memory stays bounded"
AUTUMN_ZOMBIE_MEMORY=16K aborts ./program old && says 'Shape draw.* freed too long ago'
growth=$(AUTUMN_ZOMBIE_MEMORY=8M ./program memory)
[ "$growth" -le 24 ] || fail "8 MiB of zombies took $growth MiB"
AUTUMN_ZOMBIE_MEMORY=0 prints '' ./program none
AUTUMN_ZOMBIE_MEMORY=lots fails_with "AUTUMN_ZOMBIE_MEMORY is 'lots'" ./program none

echo "a library that stands alone gives offsets, which can be named later"
mkdir -p 'alone é/lib'
cp "$AUTUMN_PREFIX/lib/libobjc.so.4.6" 'alone é/lib'
cp program 'alone é/my program'
LD_LIBRARY_PATH="$scratch/alone é/lib" aborts 'alone é/my program' message
says 'freed at /[^+]*/alone é/my program\+0x[0-9a-f]+ \(build id [0-9a-f]+\)'
mv report saved
autumn symbols saved >report
says "$freed .* $allocated"
sed 's/^/12:00 /; s/$/\r/' saved | autumn symbols >report
says "12:00 at discard \($(marked $source frees)\)"$'\r'
strip --strip-debug 'alone é/my program'
autumn symbols <saved >report
says 'freed at discard \(my program\+0x[0-9a-f]+\)'
strip 'alone é/my program'
autumn symbols saved >report
never_says discard && says 'my program\+0x[0-9a-f]+ \(build id'
"${compile[@]}" -g -O1 "$fixtures/$source" "${core[@]}" -o 'alone é/my program'
autumn symbols saved >report
never_says "$source"
fails_with "cannot read 'missing'" autumn symbols missing
fails_with "cannot read '.'" autumn symbols .

echo "under the collector"
source=history_collected.m
for level in -O0 -O2; do
    autumn-cc -g $level --gc -framework Foundation "$fixtures/$source" -o collected
    prints 4000 ./collected
    AUTUMN_ZOMBIE_MEMORY=64K AUTUMN_GC_VERIFY=1 prints 4000 ./collected
    aborts ./collected hidden
    says "^autumn: -\[Shape draw\] .* already collected used at main \($(marked $source sends)\)"
    says "freed by the collector allocated at make_garbage \($(marked $source allocates)\)"
done
