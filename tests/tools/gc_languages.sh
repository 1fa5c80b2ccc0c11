# autumn-cc --gc builds all four languages, with the qualifiers of collected code.
# shellcheck shell=bash
source "$(dirname "$0")/../support/collecting.sh"

for language in c c++ objective-c objective-c++; do
    prints '' gc -Wall -Wextra -Werror -O2 -x $language list.c
    prints $sum ./a.out
done
autumn-c++ -fobjc-gc-only -Werror -c -x c++ store.c
has_barriers store.o
autumn-cc -c store.c
omits autumn_ nm store.o
omits __OBJC_GC__ autumn-cc -E -dM store.c

gc -Werror "$fixtures/collected_objects.m" -framework Foundation
prints collected ./a.out
mentions libautumn-core.so.0 ldd a.out
prints collected autumn run --gc "$fixtures/collected_objects.m"
prints counted autumn run "$fixtures/collected_objects.m"

check() { gc -fsyntax-only -x "$1" - <<<"$2"; }
for language in objective-c objective-c++; do
    prints '' check $language '@class A; __weak id a, b[2], *c; A *__weak d; void (^__weak e)(void);'
    for declaration in '__weak void *p;' 'char *__weak p;' '__weak long n;' \
        'struct S { __weak struct S *next; };'; do
        fails_with "'__weak' only applies to" check $language "$declaration"
    done
    mentions "warning: 'packed' attribute ignored" \
        check $language '__weak id a; int __attribute__((packed)) n;'
done
# In C the name is free, and many a project uses it for weak symbols.
prints '' check c $'#define __weak __attribute__((weak))\n__weak int n;'
prints '' gc -Weverything -Werror -fsyntax-only -x objective-c - <<<'extern __weak id a;'
left_nothing
