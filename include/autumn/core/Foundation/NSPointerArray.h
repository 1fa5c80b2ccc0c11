#import <Foundation/NSEnumerator.h>
#import <Foundation/NSPointerFunctions.h>

// It may hold NULL, which is also what a dead weak item reads as.
OBJC_PUBLIC
@interface NSPointerArray : NSObject<NSCopying, NSFastEnumeration>
+ (NSPointerArray *)strongObjectsPointerArray;
+ (NSPointerArray *)weakObjectsPointerArray;
+ (NSPointerArray *)pointerArrayWithOptions:(NSPointerFunctionsOptions)options;
+ (NSPointerArray *)pointerArrayWithPointerFunctions:(NSPointerFunctions *)functions;
- (instancetype)initWithOptions:(NSPointerFunctionsOptions)options;
- (instancetype)initWithPointerFunctions:(NSPointerFunctions *)functions;

@property(readonly, copy) NSPointerFunctions *pointerFunctions;
@property NSUInteger count;
@property(readonly, copy) NSArray *allObjects;
- (void *)pointerAtIndex:(NSUInteger)index;
- (void)addPointer:(void *)pointer;
- (void)insertPointer:(void *)pointer atIndex:(NSUInteger)index;
- (void)replacePointerAtIndex:(NSUInteger)index withPointer:(void *)pointer;
- (void)removePointerAtIndex:(NSUInteger)index;
// Removes every NULL.
- (void)compact;
@end
