// A message that nothing handles stops the program with a line that names class and selector. For
// an NSObject, that is by an exception with Cocoa's wording.
#include "check.h"
#import <Foundation/Foundation.h>

typedef struct {
    long values[4];
} Large;

@protocol Missing
- (void)missing:(int)value;
- (Large)large;
@end

@interface Plain : NSObject
@end
@implementation Plain
@end

@interface Plain (Missing) <Missing>
@end

@interface Heir : Plain
@end
@implementation Heir
- (void)missing:(int)value {
    [super missing:value];
}
@end

@interface Lenient : NSObject
@end
@implementation Lenient
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    return YES;
}
- (void)doesNotRecognizeSelector:(SEL)selector {
}
@end

OBJC_ROOT_CLASS
@interface Root {
    Class isa;
}
@end
@implementation Root
@end

static id receiver;

static void send_missing(void) { [receiver missing:1]; }
static void send_large(void) { [receiver large]; }

static void check_unrecognised(id object, void (*send)(void), const char *complaint) {
    char words[100];
    snprintf(words, sizeof words, "%s %p", complaint, (void *)object);
    receiver = object;
    check_stops(send, words);
}

int main(void) {
    check_unrecognised([Plain new], send_missing,
                       "-[Plain missing:]: unrecognized selector sent to instance");
    check_unrecognised([Plain new], send_large,
                       "-[Plain large]: unrecognized selector sent to instance");
    check_unrecognised([Plain class], send_missing,
                       "+[Plain missing:]: unrecognized selector sent to class");
    check_unrecognised([Heir new], send_missing,
                       "-[Heir missing:]: unrecognized selector sent to instance");
    check_unrecognised([Lenient new], send_missing,
                       "-[Lenient missing:]: unrecognised selector sent to");
    check_unrecognised(class_createInstance(objc_getClass("Root"), 0), send_missing,
                       "-[Root missing:]: unrecognised selector sent to");
}
