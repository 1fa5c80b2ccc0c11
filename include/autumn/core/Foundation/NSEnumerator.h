#import <Foundation/NSObject.h>

@class NSArray<__covariant ObjectType>;

typedef struct {
    unsigned long state;
    __unsafe_unretained id *itemsPtr;
    unsigned long *mutationsPtr;
    unsigned long extra[5];
} NSFastEnumerationState;

@protocol NSFastEnumeration
- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(__unsafe_unretained id[])buffer
                                    count:(NSUInteger)capacity;
@end

// A subclass supplies -nextObject.
OBJC_PUBLIC
@interface NSEnumerator<ObjectType> : NSObject<NSFastEnumeration>
- (ObjectType)nextObject;
@property(readonly, copy) NSArray<ObjectType> *allObjects;
@end
