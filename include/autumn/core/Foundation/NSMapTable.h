#import <Foundation/NSEnumerator.h>
#import <Foundation/NSPointerFunctions.h>

@class NSDictionary<__covariant KeyType, __covariant ObjectType>;

typedef NS_OPTIONS(NSUInteger, NSMapTableOptions) {
    NSMapTableStrongMemory = NSPointerFunctionsStrongMemory,
    NSMapTableZeroingWeakMemory = NSPointerFunctionsZeroingWeakMemory,
    NSMapTableWeakMemory = NSPointerFunctionsWeakMemory,
    NSMapTableObjectPointerPersonality = NSPointerFunctionsObjectPointerPersonality,
    NSMapTableCopyIn = NSPointerFunctionsCopyIn,
};

// An entry goes when its weak key or its weak value does. Under the collector, a value does not
// keep its own weak key alive.
OBJC_PUBLIC
@interface NSMapTable<KeyType, ObjectType> : NSObject<NSCopying, NSFastEnumeration>
+ (NSMapTable<KeyType, ObjectType> *)strongToStrongObjectsMapTable;
+ (NSMapTable<KeyType, ObjectType> *)strongToWeakObjectsMapTable;
+ (NSMapTable<KeyType, ObjectType> *)weakToStrongObjectsMapTable;
+ (NSMapTable<KeyType, ObjectType> *)weakToWeakObjectsMapTable;
+ (NSMapTable<KeyType, ObjectType> *)mapTableWithKeyOptions:(NSPointerFunctionsOptions)keyOptions
                                               valueOptions:(NSPointerFunctionsOptions)valueOptions;
- (instancetype)initWithKeyOptions:(NSPointerFunctionsOptions)keyOptions
                      valueOptions:(NSPointerFunctionsOptions)valueOptions
                          capacity:(NSUInteger)capacity;
- (instancetype)initWithKeyPointerFunctions:(NSPointerFunctions *)keyFunctions
                      valuePointerFunctions:(NSPointerFunctions *)valueFunctions
                                   capacity:(NSUInteger)capacity;

@property(readonly, copy) NSPointerFunctions *keyPointerFunctions;
@property(readonly, copy) NSPointerFunctions *valuePointerFunctions;
@property(readonly) NSUInteger count;
- (ObjectType)objectForKey:(KeyType)key;
- (NSEnumerator<KeyType> *)keyEnumerator;
- (NSEnumerator<ObjectType> *)objectEnumerator;
- (NSDictionary<KeyType, ObjectType> *)dictionaryRepresentation;
// A nil key or object changes nothing, unless they are integers or opaque.
- (void)setObject:(ObjectType)object forKey:(KeyType)key;
- (void)removeObjectForKey:(KeyType)key;
- (void)removeAllObjects;
@end

// For items that are not objects, which ARC would retain if they passed through a method.
FOUNDATION_EXPORT void *NSMapGet(NSMapTable *table, const void *key);
FOUNDATION_EXPORT BOOL NSMapMember(NSMapTable *table, const void *key, void **storedKey,
                                   void **value);
FOUNDATION_EXPORT void NSMapInsert(NSMapTable *table, const void *key, const void *value);
FOUNDATION_EXPORT void NSMapRemove(NSMapTable *table, const void *key);
