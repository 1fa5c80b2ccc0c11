// A collection that changes during for...in is given to the handler, or stops the program.
#include "check.h"
#import <Foundation/Foundation.h>

typedef struct {
    unsigned long state;
    id *items;
    unsigned long *mutations;
    unsigned long extra[5];
} EnumerationState;

@interface Bag : NSObject {
  @public
    unsigned long changes;
}
@end
@implementation Bag
- (NSUInteger)countByEnumeratingWithState:(EnumerationState *)state
                                  objects:(id *)buffer
                                    count:(NSUInteger)count {
    buffer[0] = buffer[1] = self;
    state->items = buffer;
    state->mutations = &changes;
    return state->state++ ? 0 : 2;
}
@end

static Bag *bag;
static id reported;

static void change_while_enumerating(void) {
    for (Bag *item in bag) item->changes++;
}

static void handle(id collection) { reported = collection; }

int main(void) {
    bag = [Bag new];
    check_stops(change_while_enumerating, "Bag");
    objc_setEnumerationMutationHandler(handle);
    change_while_enumerating();
    CHECK(reported == bag);
}
