// Format strings, with arguments that suit every directive.
#include "target.h"

#import <Foundation/Foundation.h>
#include <objc/runtime.h>
#include <string.h>
#include <sys/mman.h>

#define FOUR(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
#define ARGUMENTS(each) FOUR(-1.5, 1e300), FOUR(FOUR(FOUR(FOUR(each))))

@interface Anything : NSObject
@end
@implementation Anything
- (NSString *)description {
    return @"anything, é";
}
@end

// An object that is also a C string, a UTF-16 string and, as an int, a small width.
static id anything(void) {
    static const size_t INT_RANGE = (size_t)1 << 32, PAGE = 64 << 10;
    static id object;
    if (object) return object;
    char *room = mmap(NULL, INT_RANGE + PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    char *page = room + -(uintptr_t)room % INT_RANGE;
    REQUIRE(mprotect(page, PAGE, PROT_READ | PROT_WRITE) == 0);
    return object = objc_constructInstance([Anything class], page + 16);
}

// Too few arguments are the caller's fault, and a width of millions is only slow.
static bool is_fair(const char *text, size_t size) {
    size_t takers = 0, digits = 0;
    for (size_t i = 0; i <= size; i++) {
        takers += text[i] == '%' || text[i] == '*';
        bool is_digit = text[i] >= '0' && text[i] <= '9';
        if (!is_digit && digits > 3 && digits <= 10) return false;
        digits = is_digit ? digits + (digits || text[i] != '0') : 0;
    }
    return takers <= 60;
}

void fuzz(char *input, size_t size) {
    if (!is_fair(input, size)) return;
    @autoreleasepool {
        NSString *format = [[[NSString alloc] initWithBytes:input
                                                     length:size
                                                   encoding:NSUTF8StringEncoding] autorelease];
        if (!format) return;
        NSMutableString *text = [NSMutableString stringWithString:@"kept"];
        id each = anything();
        @try {
            [text appendFormat:format, ARGUMENTS(each)];
            REQUIRE([text length] >= 4 && [[text substringToIndex:4] isEqual:@"kept"]);
            REQUIRE(memchr(input, '%', size) || [[text substringFromIndex:4] isEqual:format]);
        } @catch (NSException *exception) {
            REQUIRE([exception name] == NSInvalidArgumentException && [text isEqual:@"kept"]);
        }
    }
}
