// Foundation puts the block classes under NSObject, so that collections can hold blocks.
#include "tracked.h"

typedef long (^Reader)(void);

static void add_reader(NSMutableArray *readers, long number) {
    Tracked *captured = [Tracked new];
    [readers addObject:^{
        return captured ? number : -1;
    }];
}

int main(void) {
    __weak id weak;
    @autoreleasepool {
        NSMutableArray *readers = [NSMutableArray arrayWithObject:^{
            return 0L;
        }];
        add_reader(readers, 1);
        add_reader(readers, 2);
        weak = [readers lastObject];
        long expected = 0;
        for (id block in [[NSArray alloc] initWithArray:readers copyItems:YES]) {
            CHECK([block isKindOfClass:[NSObject class]]);
            CHECK([block isKindOfClass:NSClassFromString(@"_NSBlock")]);
            CHECK(((Reader)block)() == expected++);
        }
        CHECK(expected == 3 && deallocations == 0 && weak == [readers lastObject]);
    }
    CHECK(deallocations == 2 && weak == nil);
}
