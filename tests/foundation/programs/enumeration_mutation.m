// Foundation's objc_enumerationMutation, which raises, wins over the runtime's, which stops.
#include "tracked.h"

int main(void) {
    @autoreleasepool {
        NSMutableArray *array = [NSMutableArray arrayWithObjects:@1, @2, @3, nil];
        NSString *raised = nil;
        @try {
            for (id item in array) [array addObject:item];
        } @catch (NSException *exception) {
            raised = [exception name];
        }
        CHECK([raised isEqual:NSGenericException] && [array count] == 4);
    }
}
