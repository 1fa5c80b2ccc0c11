// The finalizers of a flagged class and its subclasses wait until the main thread calls
// objc_collect. Their objects stay readable, and other finalizers and collections go on meanwhile.
#include "../objects/support/workers.h"
#include "support/nodes.h"

static pthread_t main_thread;

@interface View : Mortal
@end
@implementation View
- (void)finalize {
    CHECK(pthread_equal(pthread_self(), main_thread));
    CHECK(((Node *)next)->number == 9);
    [super finalize];
}
@end

@interface Button : View
@end
@implementation Button
@end

static void drop_objects(void) {
    Node *view = [View new], *button = [Button new];
    view->next = new_node([Node class], 9);
    button->next = new_node([Node class], 9);
    new_mortal(1);
}

int main(void) {
    main_thread = pthread_self();
    objc_finalizeOnMainThread([View class]);

    run_and_wipe(drop_objects);
    objc_collect(OBJC_FULL_COLLECTION | OBJC_WAIT_UNTIL_DONE);
    CHECK(finalized == 3 && deaths() == 3);

    on_another_thread(^{
        run_and_wipe(drop_objects);
        objc_collect(OBJC_FULL_COLLECTION | OBJC_WAIT_UNTIL_DONE);
        CHECK(deaths() == 1);
    });
    objc_collect(OBJC_COLLECT_IF_NEEDED);
    CHECK(finalized == 6 && deaths() == 2);
}
