#import <Foundation/NSEnumerator.h>
#import <Foundation/NSRange.h>

// A subclass supplies -count and -objectAtIndex:.
OBJC_PUBLIC
@interface NSArray<__covariant ObjectType>
    : NSObject<NSCopying, NSMutableCopying, NSFastEnumeration>
@property(readonly) NSUInteger count;
- (ObjectType)objectAtIndex:(NSUInteger)index;

+ (instancetype)array;
+ (instancetype)arrayWithObject:(ObjectType)object;
+ (instancetype)arrayWithObjects:(ObjectType)first, ... NS_REQUIRES_NIL_TERMINATION;
+ (instancetype)arrayWithObjects:(const ObjectType[])objects count:(NSUInteger)count;
+ (instancetype)arrayWithArray:(NSArray<ObjectType> *)array;
- (instancetype)initWithObjects:(ObjectType)first, ... NS_REQUIRES_NIL_TERMINATION;
- (instancetype)initWithObjects:(const ObjectType[])objects count:(NSUInteger)count;
- (instancetype)initWithArray:(NSArray<ObjectType> *)array;
- (instancetype)initWithArray:(NSArray<ObjectType> *)array copyItems:(BOOL)copies;

- (ObjectType)objectAtIndexedSubscript:(NSUInteger)index;
@property(readonly) ObjectType firstObject;
@property(readonly) ObjectType lastObject;
- (void)getObjects:(__unsafe_unretained ObjectType[])buffer range:(NSRange)range;
- (BOOL)isEqualToArray:(NSArray<ObjectType> *)other;
- (BOOL)containsObject:(ObjectType)object;
- (NSUInteger)indexOfObject:(ObjectType)object;
- (NSUInteger)indexOfObject:(ObjectType)object inRange:(NSRange)range;
- (NSUInteger)indexOfObjectIdenticalTo:(ObjectType)object;
#ifdef __BLOCKS__
- (NSUInteger)indexOfObjectPassingTest:(BOOL(NS_NOESCAPE ^)(ObjectType object, NSUInteger index,
                                                            BOOL *stop))test;
#endif

- (NSArray<ObjectType> *)arrayByAddingObject:(ObjectType)object;
- (NSArray<ObjectType> *)arrayByAddingObjectsFromArray:(NSArray<ObjectType> *)more;
- (NSArray<ObjectType> *)subarrayWithRange:(NSRange)range;
- (NSString *)componentsJoinedByString:(NSString *)separator;

- (NSEnumerator<ObjectType> *)objectEnumerator;
- (NSEnumerator<ObjectType> *)reverseObjectEnumerator;
#ifdef __BLOCKS__
- (void)enumerateObjectsUsingBlock:(void(NS_NOESCAPE ^)(ObjectType object, NSUInteger index,
                                                        BOOL *stop))block;
- (void)enumerateObjectsWithOptions:(NSEnumerationOptions)options
                         usingBlock:(void(NS_NOESCAPE ^)(ObjectType object, NSUInteger index,
                                                         BOOL *stop))block;
#endif
- (void)makeObjectsPerformSelector:(SEL)selector;
- (void)makeObjectsPerformSelector:(SEL)selector withObject:(id)argument;
@end

@interface NSArray <ObjectType>(Sorting)
- (NSArray<ObjectType> *)sortedArrayUsingSelector:(SEL)selector;
#ifdef __BLOCKS__
- (NSArray<ObjectType> *)sortedArrayUsingComparator:(NS_NOESCAPE NSComparator)comparator;
- (NSArray<ObjectType> *)sortedArrayWithOptions:(NSSortOptions)options
                                usingComparator:(NS_NOESCAPE NSComparator)comparator;
#endif
- (NSArray<ObjectType> *)sortedArrayUsingFunction:(NSInteger (*)(id, id, void *))function
                                          context:(void *)context;
@end

// A subclass also supplies the first five.
OBJC_PUBLIC
@interface NSMutableArray<ObjectType> : NSArray<ObjectType>
- (void)addObject:(ObjectType)object;
- (void)insertObject:(ObjectType)object atIndex:(NSUInteger)index;
- (void)replaceObjectAtIndex:(NSUInteger)index withObject:(ObjectType)object;
- (void)removeObjectAtIndex:(NSUInteger)index;
- (void)removeLastObject;

+ (instancetype)arrayWithCapacity:(NSUInteger)capacity;
- (instancetype)initWithCapacity:(NSUInteger)capacity;
- (void)setObject:(ObjectType)object atIndexedSubscript:(NSUInteger)index;
- (void)addObjectsFromArray:(NSArray<ObjectType> *)more;
- (void)setArray:(NSArray<ObjectType> *)array;
- (void)replaceObjectsInRange:(NSRange)range withObjectsFromArray:(NSArray<ObjectType> *)array;
- (void)exchangeObjectAtIndex:(NSUInteger)first withObjectAtIndex:(NSUInteger)second;
- (void)removeAllObjects;
- (void)removeObjectsInRange:(NSRange)range;
- (void)removeObject:(ObjectType)object;
- (void)removeObjectIdenticalTo:(ObjectType)object;
- (void)removeObjectsInArray:(NSArray<ObjectType> *)unwanted;
@end

@interface NSMutableArray <ObjectType>(Sorting)
- (void)sortUsingSelector:(SEL)selector;
#ifdef __BLOCKS__
- (void)sortUsingComparator:(NS_NOESCAPE NSComparator)comparator;
- (void)sortWithOptions:(NSSortOptions)options usingComparator:(NS_NOESCAPE NSComparator)comparator;
#endif
- (void)sortUsingFunction:(NSInteger (*)(id, id, void *))function context:(void *)context;
@end
