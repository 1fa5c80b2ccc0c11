# Dual code counts even if it runs before its own constructors, which settle the process's mode.
# shellcheck source=../support/tools.sh
source "$(dirname "$0")/../support/tools.sh"

cat >early.m <<'END'
#include <objc/objc-arc.h>
void keep(id object);
__attribute__((objc_root_class)) @interface Early { Class isa; } @end
@implementation Early
+ (void)load { id object = class_createInstance(self, 0); keep(object); objc_release(object); }
- (void)dealloc { __builtin_trap(); }
@end
END
cat >main.m <<'END'
#include <objc/objc-arc.h>
#include <stdio.h>
static id kept;
void keep(id object) { kept = objc_retain(object); }
int main(void) { printf("%zu\n", object_getRetainCount_np(kept)); }
END
autumn-cc -O2 -shared -fPIC early.m -o libearly.so
for level in -O0 -O2; do
    autumn-cc "$level" --dual --inline=all main.m -Wl,--no-as-needed "$scratch/libearly.so"
    OBJC_DISABLE_GC=YES prints 1 ./a.out
done
