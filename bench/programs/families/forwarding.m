// Through the hooks that gnustep-base sets, which are all that libobjc2 has.
#include "rows.h"
#include <objc/hooks.h>

static id target;

static id redirect(id receiver, SEL selector) { return target; }
static IMP forward(id receiver, SEL selector) { return give_one; }

static id resolve(id receiver, SEL selector) {
    add_methods(object_getClass(receiver), &selector, 1);
    return receiver;
}

static void send_each(id object, const SEL *selectors, long count) {
    for (long i = 0; i < count; i++) CHECK(send(object, selectors[i]) == 1);
}

static void time_sends(const SEL *selectors, long count) {
    id object = [Root new];
    time_passes(count, ^{
        send_each(object, selectors, count);
    });
}

ROW(forward_to_target, 10, "selectors") {
    SEL *selectors = make_selectors("lacking", size);
    Class cls = make_class(root_class(), "Target");
    add_methods(cls, selectors, size);
    target = [cls new];
    objc_proxy_lookup = redirect;
    time_sends(selectors, size);
}

ROW(forward_to_handler, 10, "selectors") {
    objc_proxy_lookup = redirect;
    __objc_msg_forward2 = forward;
    time_sends(make_selectors("lacking", size), size);
}

ROW(resolve_method, 10, "selectors") {
    SEL *selectors = make_selectors("lacking", size);
    objc_proxy_lookup = resolve;
    time_passes(size, ^{
        Class cls = make_class(root_class(), "Resolver");
        id object = [cls new];
        send_each(object, selectors, size);
        objc_release(object);
        objc_disposeClassPair(cls);
    });
}
