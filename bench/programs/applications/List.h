#import "root.h"
#include <stddef.h>

// A growable array that owns its elements.
@interface List<Element> : Root
@property(nonatomic, readonly) size_t count;
+ (instancetype)list;
- (Element)objectAtIndexedSubscript:(size_t)index;
- (void)setObject:(Element)element atIndexedSubscript:(size_t)index;
- (void)add:(Element)element;
- (Element)removeLast;
- (void)each:(void (^)(Element element))action;
- (List<Element> *)filter:(BOOL (^)(Element element))test;
- (List *)map:(id (^)(Element element))transform;
@end
