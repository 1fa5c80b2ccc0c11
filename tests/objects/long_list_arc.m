// Freeing a linked list recurses. It must take no more stack than on libobjc2: 64 bytes a link.
#include "check.h"
#import <Foundation/Foundation.h>

enum { LINKS = 1000 };

@interface Link : NSObject {
  @public
    id next;
}
@end
@implementation Link
@end

static char *frame_at_end;

@interface End : NSObject
@end
@implementation End
- (void)dealloc {
    frame_at_end = __builtin_frame_address(0);
}
@end

static char *depth_of_freeing(int links) {
    id head = [End new];
    for (int i = 0; i < links; i++) {
        Link *link = [Link new];
        link->next = head;
        head = link;
    }
    head = nil;
    return frame_at_end;
}

int main(void) {
    char *shallow = depth_of_freeing(0), *deep = depth_of_freeing(LINKS);
    CHECK(shallow > deep && (shallow - deep) / LINKS <= 64);
}
