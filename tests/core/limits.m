// Past each limit in docs/core.md there is an exception, and what was there before is unchanged.
#include "check.h"
#import <Foundation/Foundation.h>

static void check_raises(NSExceptionName name, NSString *words, void (^body)(void)) {
    @try {
        body();
        CHECK(!"nothing was raised");
    } @catch (NSException *exception) {
        CHECK([exception name] == name && [[exception reason] containsString:words]);
    }
}

static NSArray *nested(int depth) {
    NSArray *array = @[];
    while (--depth) array = @[ array ];
    return array;
}

static void check_nesting(void) {
    CHECK([nested(1000) isEqual:nested(1000)] && [nested(1000) hash] == [nested(1000) hash]);
    CHECK([[nested(1000) description] length] > 2000);
    check_raises(NSInvalidArgumentException, @"1000 deep", ^{
        [nested(1001) isEqual:nested(1001)];
    });
    NSMutableDictionary *cycle = [NSMutableDictionary dictionary];
    cycle[@"a"] = cycle[@"b"] = @[ cycle ];
    check_raises(NSInvalidArgumentException, @"holds itself", ^{
        (void)[cycle description];
    });
    CHECK([cycle hash] == 2 && [[NSSet setWithObject:cycle] containsObject:cycle]);
    [cycle removeAllObjects];
    CHECK([nested(1000) isEqual:nested(1000)]);
}

static void check_sizes(void) {
    NSMutableData *data = [NSMutableData dataWithLength:3];
    check_raises(NSMallocException, @"cannot allocate", ^{
        [data setLength:1UL << 40];
    });
    check_raises(NSMallocException, @"cannot allocate", ^{
        [data increaseLengthBy:NSUIntegerMax];
    });
    NSPointerArray *pointers = [NSPointerArray strongObjectsPointerArray];
    check_raises(NSMallocException, @"cannot allocate", ^{
        [pointers setCount:NSUIntegerMax];
    });
    NSMutableString *text = [NSMutableString stringWithString:@"kept"];
    check_raises(NSMallocException, @"limit", ^{
        [text appendFormat:@"x%*s", INT_MAX, ""];
    });
    CHECK([data length] == 3 && [pointers count] == 0 && [text isEqual:@"kept"]);
    CHECK([[NSMutableSet setWithCapacity:NSUIntegerMax] count] == 0);
    check_raises(NSMallocException, @"more than 1073741824 entries", ^{
        const void *unread[1] = {NULL}; // Room is made first.
        CFDictionaryCreate(NULL, unread, unread, (1 << 30) + 1, NULL, NULL);
    });
}

static void check_formats_and_signatures(void) {
    for (NSString *format in @[ @"%101$d", @"%n", @"50%", @"%1$d %d", @"%99999999999d" ])
        check_raises(NSInvalidArgumentException, format, ^{
            [NSString stringWithFormat:format, 1, 2];
        });
    char types[300] = "v";
    memset(types + 1, '@', 255);
    CHECK([[NSMethodSignature signatureWithObjCTypes:types] numberOfArguments] == 255);
    const char *longer = strcat(types, "i");
    check_raises(NSInvalidArgumentException, @"255", ^{
        [NSMethodSignature signatureWithObjCTypes:longer];
    });
    check_raises(NSInvalidArgumentException, @"bytes", ^{
        [NSMethodSignature signatureWithObjCTypes:"v@:{a=[2000000c]}"];
    });
    check_raises(NSInvalidArgumentException, @"cannot be passed", ^{
        [NSInvocation invocationWithMethodSignature:[NSMethodSignature
                                                        signatureWithObjCTypes:"v@:![16,16f]"]];
    });
}

int main(void) {
    @autoreleasepool {
        check_nesting();
        check_sizes();
        check_formats_and_signatures();
    }
}
