#import "root.h"

@protocol Ordered
- (BOOL)precedes:(id)other;
@end

// A priority queue.
@interface Heap<Element : id <Ordered>> : Root
- (void)add:(Element)element;
// Returns nil when the heap is empty.
- (Element)removeFirst;
@end
