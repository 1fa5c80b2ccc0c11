// A comma inside a property's type does not start another attribute.
#include "support/copies.h"
#import <Foundation/Foundation.h>

template <class First, class Second> struct Pair {
    First first;
    Second second;
};
typedef Pair<int, double> Entry;

@interface Holder : NSObject
@property(nonatomic) Entry entry;
@end
@implementation Holder
@end

int main() {
    objc_property_t entry = class_getProperty([Holder class], "entry");
    CHECK(copy_is(property_copyAttributeValue(entry, "T"), @encode(Entry)));
    unsigned count;
    free(property_copyAttributeList(entry, &count));
    CHECK(count == 3);
}
