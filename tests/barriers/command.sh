# What autumn-barriers does with input of every kind.
source "$(dirname "$0")/../support/tools.sh"

barriers() { "$AUTUMN_PREFIX/lib/autumn/autumn-barriers" "$@"; }

# assembly FLAG... <SOURCE: prints the code for C source that has been through the stage.
assembly() {
    "$CLANG" -O2 -fPIC "$@" -c -emit-llvm -x c - -o plain.bc
    barriers plain.bc once.bc
    "$CLANG" -O2 -fPIC -Xclang -disable-llvm-passes -S once.bc -o -
}

store='void store(void **slot, void *value) { *slot = value; }'
mentions autumn_gc_will_store assembly <<<"$store"
barriers once.bc twice.bc
"$CLANG" -S -emit-llvm -Xclang -disable-llvm-passes once.bc twice.bc
prints '' diff -I ModuleID once.ll twice.ll
mentions autumn_gc_load assembly </dev/null

# Stores that cannot write a pointer cost nothing.
omits autumn_gc_will assembly <<<'void f(long *a, int *b, double *c, int n) {
    a[0] = n; a[1] = 7; b[0] += n; b[1] = n > 3; *c *= 2; }'
omits autumn_gc_will assembly -O0 <<<'void *f(void *p) { void *a[2] = {0, p}; return a[1]; }'

# These may run where the runtime cannot be called, or have no frame.
omits autumn_gc_answer assembly <<<'__attribute__((naked)) void f(void) { __asm__("ret"); }'
omits autumn_gc_answer assembly <<<'extern void *choice; static void *pick(void) { return choice; }
    void f(void) __attribute__((ifunc("pick")));'

# A function of the program's own is not the runtime's, however alike their names are.
call_of() { echo "void $1(void); void call_$1(void) { $1(); }"; }
mentions autumn_gc_leave assembly < <(call_of object_getClassic)
omits autumn_gc_leave assembly < <(call_of object_getClass)

# The list of known functions keeps up with gc.h.
sed -n 's/^OBJC_PUBLIC [^(]*\(GC_[a-z_]*\)(.*/\1/p' "$AUTUMN_PREFIX/include/autumn/boehm/gc.h" |
    while read -r name; do call_of "$name"; done >boehm.c
mentions GC_gcollect assembly <boehm.c
omits autumn_gc_leave assembly <boehm.c

fails_with usage barriers once.bc
fails_with "not 'nothing'" barriers --without=nothing once.bc out.bc
fails_with 'cannot read missing.bc' barriers missing.bc out.bc
fails_with 'cannot write missing/out.bc' barriers once.bc missing/out.bc
echo "$store" >text.bc
fails_with 'must be bitcode from clang' barriers text.bc out.bc
head -c 1000 once.bc >cut.bc
fails_with 'must be bitcode from clang' barriers cut.bc out.bc
"$CLANG" --target=i686-linux-gnu -c -emit-llvm -x c text.bc -o narrow.bc
fails_with 'is for 64-bit' barriers narrow.bc out.bc
[ ! -e out.bc ] || fail 'a run that failed left its output'
