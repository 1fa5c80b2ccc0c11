# Under --gc a build that asks for Boehm's collector gets Autumn's.
# shellcheck shell=bash
source "$(dirname "$0")/../support/collecting.sh"

# Stands in for an installation of Boehm's, and spoils any build that uses it.
mkdir -p boehm/gc own
echo '#error "the wrong gc.h"' | tee boehm/gc.h >boehm/gc/gc.h
touch boehm/gc/gc_config_macros.h
echo 'not a library' | tee boehm/libgc.{a,so} >boehm/libgc.so.1

gc -c list.c
for library in -lgc '-l gc' -l:libgc.a -Wl,-lgc '-Xlinker -lgc' boehm/libgc.{a,so,so.1}; do
    # shellcheck disable=SC2086 # Some are two words.
    prints '' gc -Werror list.o -Lboehm $library
    prints $sum ./a.out
    omits libgc.so ldd a.out
done
fails_with libgc.so autumn-cc list.o -Lboehm -lgc
mentions '"-lgcrypt"' gc -### list.o -lgcrypt

for folder in -Iboehm '-I boehm/gc' '-isystem boehm' -I/usr/include -I/usr/include/gc; do
    # shellcheck disable=SC2086
    mentions autumn/boehm/gc.h gc -M $folder list.c
done
mentions autumn/boehm/gc/gc.h gc -M -Iboehm -x c - <<<'#include <gc/gc.h>'
fails_with 'the wrong gc.h' autumn-cc -E -isystem boehm list.c

echo 'a gc.h of its own' >own/gc.h
mentions 'a gc.h of its own' gc -E -Iown -Iboehm -x c - <<<'#include <gc.h>'
