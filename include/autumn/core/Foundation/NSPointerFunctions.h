// How a pointer container holds, compares and describes its items.
#import <Foundation/NSObject.h>

// One kind of memory, one personality, and perhaps CopyIn. docs/core.md lists the valid mixes.
typedef NS_OPTIONS(NSUInteger, NSPointerFunctionsOptions) {
    NSPointerFunctionsStrongMemory = 0,
    NSPointerFunctionsZeroingWeakMemory = 1, // Weak under the collector, and otherwise opaque.
    NSPointerFunctionsOpaqueMemory = 2,
    NSPointerFunctionsMallocMemory = 3,
    NSPointerFunctionsWeakMemory = 5,

    NSPointerFunctionsObjectPersonality = 0,
    NSPointerFunctionsOpaquePersonality = 0x100,
    NSPointerFunctionsObjectPointerPersonality = 0x200,
    NSPointerFunctionsCStringPersonality = 0x300,
    NSPointerFunctionsStructPersonality = 0x400, // Needs a sizeFunction.
    NSPointerFunctionsIntegerPersonality = 0x500,

    NSPointerFunctionsCopyIn = 0x10000,
};

OBJC_PUBLIC
@interface NSPointerFunctions : NSObject<NSCopying>
+ (NSPointerFunctions *)pointerFunctionsWithOptions:(NSPointerFunctionsOptions)options;
- (instancetype)initWithOptions:(NSPointerFunctionsOptions)options;

@property NSUInteger (*hashFunction)(const void *item, NSUInteger (*size)(const void *item));
@property BOOL (*isEqualFunction)
    (const void *first, const void *second, NSUInteger (*size)(const void *item));
@property NSUInteger (*sizeFunction)(const void *item);
@property NSString *(*descriptionFunction)(const void *item);
@property void *(*acquireFunction)
    (const void *item, NSUInteger (*size)(const void *item), BOOL shouldCopy);
@property void (*relinquishFunction)(const void *item, NSUInteger (*size)(const void *item));
@end
