# A program that is not position-independent has copies of the runtime's variables, and the runtime
# uses those.
source "$(dirname "$0")/support/script.sh"

cat >copies.mm <<'END'
#include "check.h"
#import <Foundation/Foundation.h>
#include <objc/hooks.h>
#include <objc/runtime.h>
extern "C" void *_NSConcreteMallocBlock[32];
static Class find_class(const char *name) { return [NSNull class]; }
int main(int count, char **arguments) {
    CHECK_TEXT(object_getClassName(^{}), "_NSConcreteGlobalBlock");
    CHECK_TEXT(object_getClassName(^{ return count; }), "_NSConcreteStackBlock");
    CHECK((void *)object_getClass([^{ return count; } copy]) == _NSConcreteMallocBlock);
    _objc_lookup_class = find_class;
    CHECK(objc_getClass("Missing") == [NSNull class]);
    @try { @throw @"a string"; } @catch (NSNull *null) { return 1; } @catch (id any) { count++; }
    @try { @throw @"a string"; } @catch (NSString *string) { count++; }
    return count != 3;
}
END
for mode in manual gc; do
    in_mode "$mode" -fno-pie -c copies.mm
    for linker in bfd gold lld; do
        autumn-c++ -no-pie "-fuse-ld=$linker" copies.o -framework Foundation -o copies
        ./copies || fail "$mode with $linker"
    done
done
