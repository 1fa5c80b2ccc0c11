// A handler may destroy what it caught. The runtime then does not release it, or its successor.
#include "check.h"
#import <Foundation/Foundation.h>

int main(void) {
    id successor = nil;
    @try {
        @throw [NSObject new];
    } @catch (id caught) {
        [caught dealloc];
        successor = [NSObject new];
        CHECK(successor == caught);
    }
    CHECK([successor retainCount] == 1);
}
