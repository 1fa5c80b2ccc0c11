# GCC's runtime and Autumn share a machine, and neither takes the other's programs.
source "$(dirname "$0")/support/script.sh"

cat >old.m <<'END'
#include <objc/Object.h>
#include <objc/runtime.h>
#include <stdio.h>
@interface Old : Object
@end
@implementation Old
+ (void)greet { puts(class_getName(self)); }
@end
int main(void) { [Old greet]; return 0; }
END

# With Autumn's folders after the compiler's own, as under /usr/local.
gcc -idirafter "$AUTUMN_PREFIX/include" old.m -lobjc -o old
prints Old env "LD_LIBRARY_PATH=$AUTUMN_PREFIX/lib" ./old
omits "$AUTUMN_PREFIX" env "LD_LIBRARY_PATH=$AUTUMN_PREFIX/lib" ldd old

# Makefiles name -lobjc themselves.
in_mode arc -c "$parts"/{main,part}.m
autumn-cc main.o part.o -lobjc -framework Foundation -o shared
prints counted ./shared
omits 'libobjc.so.4 ' ldd shared
autumn-cc -static main.o part.o -lobjc -framework Foundation -o static
prints counted ./static

# One process cannot have the classes of both.
gcc -shared -fPIC -Dmain=greet old.m -lobjc -o libold.so
autumn-cc main.o part.o -Wl,--no-as-needed "$scratch/libold.so" -framework Foundation -o both
fails_with 'libold.so was compiled for an unsupported Objective-C ABI' ./both
