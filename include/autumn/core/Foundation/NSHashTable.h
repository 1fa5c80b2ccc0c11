#import <Foundation/NSEnumerator.h>
#import <Foundation/NSPointerFunctions.h>

@class NSSet<__covariant ObjectType>;

typedef NS_OPTIONS(NSUInteger, NSHashTableOptions) {
    NSHashTableStrongMemory = NSPointerFunctionsStrongMemory,
    NSHashTableZeroingWeakMemory = NSPointerFunctionsZeroingWeakMemory,
    NSHashTableWeakMemory = NSPointerFunctionsWeakMemory,
    NSHashTableObjectPointerPersonality = NSPointerFunctionsObjectPointerPersonality,
    NSHashTableCopyIn = NSPointerFunctionsCopyIn,
};

OBJC_PUBLIC
@interface NSHashTable<ObjectType> : NSObject<NSCopying, NSFastEnumeration>
+ (NSHashTable<ObjectType> *)weakObjectsHashTable;
+ (NSHashTable<ObjectType> *)hashTableWithOptions:(NSPointerFunctionsOptions)options;
- (instancetype)initWithOptions:(NSPointerFunctionsOptions)options capacity:(NSUInteger)capacity;
- (instancetype)initWithPointerFunctions:(NSPointerFunctions *)functions
                                capacity:(NSUInteger)capacity;

@property(readonly, copy) NSPointerFunctions *pointerFunctions;
@property(readonly) NSUInteger count;
@property(readonly, copy) NSArray<ObjectType> *allObjects;
@property(readonly, copy) NSSet<ObjectType> *setRepresentation;
@property(readonly) ObjectType anyObject;
- (ObjectType)member:(ObjectType)object;
- (BOOL)containsObject:(ObjectType)object;
- (NSEnumerator<ObjectType> *)objectEnumerator;
- (void)addObject:(ObjectType)object;
- (void)removeObject:(ObjectType)object;
- (void)removeAllObjects;

- (BOOL)isEqualToHashTable:(NSHashTable<ObjectType> *)other;
- (BOOL)isSubsetOfHashTable:(NSHashTable<ObjectType> *)other;
- (BOOL)intersectsHashTable:(NSHashTable<ObjectType> *)other;
- (void)unionHashTable:(NSHashTable<ObjectType> *)other;
- (void)minusHashTable:(NSHashTable<ObjectType> *)other;
- (void)intersectHashTable:(NSHashTable<ObjectType> *)other;
@end

// For items that are not objects, which ARC would retain if they passed through a method.
FOUNDATION_EXPORT void *NSHashGet(NSHashTable *table, const void *item);
// Replaces an equal item, unlike -addObject:.
FOUNDATION_EXPORT void NSHashInsert(NSHashTable *table, const void *item);
FOUNDATION_EXPORT void NSHashRemove(NSHashTable *table, const void *item);
