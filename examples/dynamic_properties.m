// Three ways to supply the accessors that @dynamic promises. The last is as fast as @synthesize.
//
//     autumn run -fobjc-arc examples/dynamic_properties.m
//     autumn run --gc examples/dynamic_properties.m
#import <Foundation/Foundation.h>

#include <ctype.h>
#include <objc/runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

@protocol Track <NSObject>
@property(nonatomic, strong) NSString *title;
@property(nonatomic) long plays;
@end

// Both "title" and "setTitle:" give "title".
static NSString *propertyName(SEL accessor) {
    NSString *name = NSStringFromSelector(accessor);
    if (![name hasPrefix:@"set"] || ![name hasSuffix:@":"]) return name;
    NSString *rest = [name substringWithRange:NSMakeRange(4, name.length - 5)];
    return [NSString stringWithFormat:@"%c%@", tolower([name characterAtIndex:3]), rest];
}

// 1. A subclass has the methods.
@interface AbstractTrack : NSObject <Track>
@end
@implementation AbstractTrack
@dynamic title, plays;
@end

@interface StoredTrack : AbstractTrack
@end
@implementation StoredTrack
@synthesize title, plays;
@end

// 2. Each call arrives as an invocation, and a getter answers with its setter's last argument.
@interface ForwardingTrack : AbstractTrack
@end
@implementation ForwardingTrack {
    NSMutableDictionary<NSString *, NSInvocation *> *_lastSet;
}

- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    const char *types = protocol_getMethodDescription(@protocol(Track), selector, YES, YES).types;
    return types ? [NSMethodSignature signatureWithObjCTypes:types]
                 : [super methodSignatureForSelector:selector];
}

- (void)forwardInvocation:(NSInvocation *)call {
    if (!_lastSet) _lastSet = [NSMutableDictionary dictionary];
    NSString *name = propertyName(call.selector);
    if (call.methodSignature.numberOfArguments == 3) {
        [call retainArguments];
        _lastSet[name] = call;
    } else {
        void *value = NULL; // Each of a track's properties is one word.
        [_lastSet[name] getArgument:&value atIndex:2];
        [call setReturnValue:&value];
    }
}
@end

// 3. The first call installs a function that was compiled for the property's slot.
enum { SLOTS = 4 };

@interface Record : NSObject {
  @public
    id objects[SLOTS];
    long numbers[SLOTS];
}
@end

// Like synthesized accessors, these retain only what they store.
#define ACCESSOR(type, name, ...)                                                                  \
    static type name(__unsafe_unretained Record *self, SEL _cmd __attribute__((unused)),           \
                     ##__VA_ARGS__)
#define DEFINE_SLOT(n)                                                                             \
    ACCESSOR(void *, getObject##n) { return (__bridge void *)self->objects[n]; }                   \
    ACCESSOR(void, setObject##n, __unsafe_unretained id value) { self->objects[n] = value; }       \
    ACCESSOR(long, getNumber##n) { return self->numbers[n]; }                                      \
    ACCESSOR(void, setNumber##n, long value) { self->numbers[n] = value; }
#define EACH_SLOT(name) {name##0, name##1, name##2, name##3}
DEFINE_SLOT(0)
DEFINE_SLOT(1)
DEFINE_SLOT(2)
DEFINE_SLOT(3)

// Dynamic properties are numbered in order, those of superclasses first.
static unsigned slotOf(objc_property_t property, Class cls) {
    unsigned slot = 0;
    for (BOOL found = NO; cls != [Record class]; cls = class_getSuperclass(cls)) {
        unsigned count;
        objc_property_t *list = class_copyPropertyList(cls, &count);
        while (count--) {
            if (found && strstr(property_getAttributes(list[count]), ",D")) slot++;
            found |= list[count] == property;
        }
        free(list);
    }
    return slot;
}

@implementation Record
// Serves strong objects and longs.
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    static void *const getObject[] = EACH_SLOT(getObject);
    static void *const setObject[] = EACH_SLOT(setObject);
    static void *const getNumber[] = EACH_SLOT(getNumber);
    static void *const setNumber[] = EACH_SLOT(setNumber);
    objc_property_t property = class_getProperty(self, propertyName(selector).UTF8String);
    const char *attributes = property ? property_getAttributes(property) : "";
    BOOL object = strstr(attributes, ",&") != NULL, number = strncmp(attributes, "Tq,", 3) == 0;
    unsigned slot = (object || number) && strstr(attributes, ",D") ? slotOf(property, self) : SLOTS;
    if (slot >= SLOTS) return [super resolveInstanceMethod:selector];
    BOOL sets = strchr(sel_getName(selector), ':') != NULL;
    void *const *functions =
        object ? (sets ? setObject : getObject) : (sets ? setNumber : getNumber);
    const char *types = object ? (sets ? "v@:@" : "@@:") : (sets ? "v@:q" : "q@:");
    class_addMethod(self, selector, (IMP)functions[slot], types);
    return YES;
}
@end

@interface ResolvedTrack : Record <Track>
@end
@implementation ResolvedTrack
@dynamic title, plays;
@end

int main(void) {
    @autoreleasepool {
        for (id<Track> track in
             @[ [StoredTrack new], [ForwardingTrack new], [ResolvedTrack new] ]) {
            track.title = [NSString stringWithFormat:@"Nocturne No. %d", 2];
            for (int i = 0; i < 3; i++) track.plays++;
            printf("%s: %s, played %ld times\n", object_getClassName(track), track.title.UTF8String,
                   track.plays);
        }
    }
    return 0;
}
