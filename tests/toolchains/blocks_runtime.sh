# autumn-cc puts the runtime before a library of blocks. If one comes first, the runtime says so.
# shellcheck disable=SC2154
source "$(dirname "$0")/support/script.sh"

cat >other.c <<'END'
void *_NSConcreteStackBlock[32];
void *_Block_copy(const void *block) { __builtin_trap(); }
END
cat >copier.c <<'END'
#include <Block.h>
int main(int count, char **arguments) { return count > 1 && Block_copy(^{ return count; })() != 2; }
END
"$CLANG" -shared -fPIC other.c -o libBlocksRuntime.so
search=(-L. "-Wl,-rpath,$scratch" '-Wl,--no-as-needed')

for spelling in -lBlocksRuntime -Wl,-lBlocksRuntime "$scratch/libBlocksRuntime.so"; do
    autumn-cc copier.c "${search[@]}" "$spelling" -o copier
    prints '' ./copier copy
done
"${compile[@]}" copier.c "${search[@]}" -lBlocksRuntime "${runtime[@]}" -o copier
mentions 'libBlocksRuntime.so was loaded before' ./copier
