// Type encodings as the core reads them: for signatures, invocations and values.
#include "target.h"

#import <Foundation/Foundation.h>

static char zeros[2 << 20];

static void use_as_signature(const char *types) {
    NSMethodSignature *signature = [NSMethodSignature signatureWithObjCTypes:types];
    REQUIRE([signature frameLength] + [signature methodReturnLength] < sizeof zeros);
    REQUIRE([signature isEqual:signature] && [signature methodReturnType]);
    NSInvocation *call = [NSInvocation invocationWithMethodSignature:signature];
    for (NSUInteger i = 0; i < [signature numberOfArguments]; i++)
        [call setArgument:zeros atIndex:(NSInteger)i];
    [call retainArguments];
    [call invoke];
    [call getReturnValue:zeros];
}

static void use_as_value(const char *type) {
    NSUInteger size;
    NSGetSizeAndAlignment(type, &size, NULL);
    if (size > 4096) return;
    NSValue *value = [NSValue valueWithBytes:zeros objCType:type];
    REQUIRE([value isEqual:[NSValue valueWithBytes:zeros objCType:type]] && [value description]);
}

void fuzz(char *input, size_t size) {
    for (int i = 0; i < 2; i++) @autoreleasepool {
            @try {
                i ? use_as_value(input) : use_as_signature(input);
            } @catch (NSException *exception) {
                REQUIRE([exception name] == NSInvalidArgumentException);
            }
        }
}
