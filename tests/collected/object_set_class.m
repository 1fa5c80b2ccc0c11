// An object is scanned and finalized as the class that it has now.
#include "support/nodes.h"

@interface Real : NSObject {
    double real;
}
@end
@implementation Real
@end

@interface Pointing : NSObject {
  @public
    id object;
}
@end
@implementation Pointing
@end

static void check_deaths_after_change(Class from, Class to, long expected) {
    id (^new_owner)(void) = ^{
        return [from new];
    };
    for_each_age(new_owner, ^(id object) {
        object_setClass(object, to);
    });
    CHECK(deaths() == expected);
}

@interface OtherMortal : Mortal
@end
@implementation OtherMortal
@end

int main(void) {
    check_strong_slot(
        [Real class],
        ^(Pointing *owner, id value) {
            object_setClass(owner, [Pointing class]);
            owner->object = value;
        },
        ^(Pointing *owner) {
            return owner->object;
        });
    check_deaths_after_change([Node class], [Mortal class], 3);
    check_deaths_after_change([Mortal class], [OtherMortal class], 3);
    check_deaths_after_change([Mortal class], [Node class], 0);
}
