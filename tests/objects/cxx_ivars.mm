// C++ ivars are constructed before -init, superclass first, and destroyed in reverse after
// -dealloc. If a constructor throws, the superclasses' ivars are destroyed and the memory is freed.
#include "events.h"
#include "support/memory.h"
#import <Foundation/Foundation.h>

static char throwing_member;

template <char name> struct Member {
    Member() {
        if (name == throwing_member) throw int{name};
        record('+');
    }
    ~Member() { record('-'); }
    void record(char sign) {
        const char event[] = {sign, name, '\0'};
        note(event);
    }
};

@interface Base : NSObject {
    Member<'a'> first;
    Member<'b'> second;
}
@end
@implementation Base
@end

@interface Between : Base
@end
@implementation Between
@end

@interface Heir : Between {
    Member<'c'> third;
    char ballast[4000];
}
@end
@implementation Heir
- (instancetype)init {
    note("init");
    return [super init];
}
- (void)dealloc {
    note("dealloc");
    [super dealloc];
}
@end

static bool creation_throws(char member) {
    throwing_member = member;
    try {
        [Heir new];
    } catch (int thrown) {
        return thrown == member;
    }
    return false;
}

int main() {
    for (int round = 0; round < 2; round++) {
        [[[Heir alloc] init] release];
        CHECK(events_were("+a +b +c init dealloc -c -b -a"));
        object_dispose(class_createInstance([Between class], 100));
        CHECK(events_were("+a +b -b -a"));
    }
    CHECK(creation_throws('a') && events_were(""));
    long before = resident_bytes();
    for (int i = 0; i < 5000; i++) CHECK(creation_throws('c') && events_were("+a +b -b -a"));
    check_growth_below(before, MEGABYTE);
}
