// A block serves as a method, for every kind of result, until it is removed.
#include "support/copies.h"
#include "support/send.h"
#import <Foundation/Foundation.h>
#include <objc/encoding.h>

typedef struct {
    id receiver;
    long values[3];
} Large;

@protocol Added
- (double)sum:(long)a b:(long)b c:(long)c d:(long)d e:(long)e f:(double)f;
- (Large)large:(long)value;
- (long double)extended;
@end

static void add(SEL selector, id block) {
    char *types = block_copyIMPTypeEncoding_np(block);
    CHECK(class_addMethod([NSObject class], selector, imp_implementationWithBlock(block), types));
    free(types);
}

static void check_conventions(long captured) {
    id object = [NSObject new];
    add(@selector(sum:b:c:d:e:f:), ^(id self, long a, long b, long c, long d, long e, double f) {
        CHECK(self == object);
        return (double)(captured + a + b + c + d + e) + f;
    });
    add(@selector(large:), ^(id self, long value) {
        return (Large){self, {captured, 0, value}};
    });
    add(@selector(extended), ^(id self) {
        return 1.5L;
    });

    CHECK([object sum:1 b:2 c:4 d:8 e:16 f:0.5] == captured + 31.5);
    Large large = [object large:5];
    CHECK(large.receiver == object && large.values[0] == captured && large.values[2] == 5);
    CHECK([object extended] == 1.5L);

    Method method = class_getInstanceMethod([NSObject class], @selector(large:));
    CHECK(method_getNumberOfArguments(method) == 3);
    CHECK(copy_is(method_copyArgumentType(method, 0), "@") &&
          copy_is(method_copyArgumentType(method, 1), ":"));
    CHECK(copy_is(method_copyArgumentType(method, 2), "q"));
}

static void check_lifetime(void) {
    id captured = [NSObject new];
    IMP imp = imp_implementationWithBlock(^(id self) {
        return captured;
    });
    CHECK([captured retainCount] == 2);
    CHECK(((id(^)(id))imp_getBlock(imp))(nil) == captured);
    CHECK(imp_removeBlock(imp) && [captured retainCount] == 1);
    CHECK(!imp_getBlock(imp) && !imp_removeBlock(imp));
    CHECK(!imp_getBlock((IMP)check_lifetime) && !imp_removeBlock((IMP)check_lifetime));
}

// Enough for several pages of any size, with both conventions side by side.
static void check_many(void) {
    enum { COUNT = 10000 };
    IMP imps[COUNT];
    for (long i = 0; i < COUNT; i++) {
        id small = ^(id self) {
            return i;
        };
        id large = ^(id self) {
            return (Large){self, {i}};
        };
        imps[i] = imp_implementationWithBlock(i % 2 ? large : small);
    }
    for (long i = 0; i < COUNT; i++) {
        void *imp = (void *)imps[i];
        CHECK((i % 2 ? ((Large(*)(id, SEL))imp)(nil, NULL).values[0]
                     : ((long (*)(id, SEL))imp)(nil, NULL)) == i);
        CHECK(imp_removeBlock(imps[i]));
    }
}

int main(void) {
    check_many();
    check_conventions(100);
    check_lifetime();
}
