// An atomic property of a C++ type keeps the objects in its value, and destroys each copy.
#include "support/counted_value.h"

struct Assigning : Value {
    Assigning() = default;
    Assigning(const Assigning &) = default;
    Assigning &operator=(const Assigning &other) {
        if (this != &other) object = other.object;
        autumn_gc_collect(AUTUMN_GC_YOUNG);
        return *this;
    }
};

@interface Holder : NSObject
@property Assigning value;
@end
@implementation Holder
@end

int main(void) {
    check_strong_slot(
        [Holder class],
        ^(Holder *owner, id object) {
            Assigning value;
            value.object = object;
            owner.value = value;
        },
        ^(Holder *owner) {
            return owner.value.object;
        });
    CHECK(deaths() == 0 && living_values == 0);
}
