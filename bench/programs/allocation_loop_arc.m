// Nothing but making and freeing small objects: the worst case for history.
#include "root.h"

#include <stdio.h>

@interface Item : Root
@end
@implementation Item
@end

int main(void) {
    enum { ITEMS = 5 * 1000 * 1000 };
    long made = 0;
    for (long i = 0; i < ITEMS; i++) {
        Item *item = [[Item alloc] init];
        __asm__ volatile("" : : "r"(item));
        made += item != nil;
    }
    printf("%ld\n", made);
}
