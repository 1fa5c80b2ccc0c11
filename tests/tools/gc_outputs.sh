# Under --gc each kind of output is what clang would write, with barriers in the code.
# shellcheck shell=bash
source "$(dirname "$0")/../support/collecting.sh"

prints '' gc -Werror -c store.c -MD -MF rules -MT target
has_barriers store.o
mentions 'target: store.c' cat rules
gc -c list.c -MMD
mentions boehm/gc.h cat list.d
gc -c store.c -MJ entry.json
mentions '"file": "store.c"' cat entry.json

mentions autumn_ gc -S -o - -x c - <store.c
gc -c -o - store.c >piped.o
has_barriers piped.o
gc -S store.c
gc -c store.s -o assembled.o
has_barriers assembled.o
gc -c -fno-integrated-as store.c -o external.o
has_barriers external.o
gc -c -O2 -flto store.c -o whole.o
has_barriers whole.o
gc -c -emit-llvm store.c
gc -c store.bc -o later.o
has_barriers later.o

gc -g -c store.c
mentions store.c readelf --debug-dump=decodedline store.o
gc -g -gsplit-dwarf -c store.c
mentions slot readelf --string-dump=.debug_str.dwo store.dwo

mkdir kept elsewhere
(cd kept && gc -save-temps ../store.c ../list.c)
prints $sum kept/a.out
mentions slot cat kept/store.i
has_barriers kept/store.o
gc -working-directory "$scratch/elsewhere" ../list.c
prints $sum elsewhere/a.out

# A second round of instrumentation would show as more calls.
checks() { "$@" -fsanitize=address -S -o - store.c | grep -c -E '(call|bl).*__asan_report'; }
prints "$(checks autumn-cc)" checks gc
omits __asan_stack_malloc gc -fsanitize=address -S -o - -x c - \
    <<<'void use(int *); void f(void) { int n; use(&n); }'
gc --coverage list.c -o covered
prints $sum ./covered
[[ -s covered-list.gcno && -s covered-list.gcda ]] || fail "no coverage files"

odd=$'a "b" $c \\ é,\n "d'
mkdir "$odd"
cp list.c "$odd/$odd.c"
prints '' gc -Werror "$odd/$odd.c" -o "$odd/$odd" '-DEMPTY=' -I ''
prints $sum "$odd/$odd"

# More than exec can pass, to the compiler in one argument and to the linker in all.
printf -- '-DLONG=%0200000d\n' 0 >long
printf -- "-L/absent/%01000d\n" $(seq 3000) >>long
echo '--gc list.c -o long.out' >>long
prints '' autumn-cc -Werror @long
prints $sum ./long.out
left_nothing
