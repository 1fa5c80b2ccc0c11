#include "rows.h"

static Class class_with_methods(const SEL *selectors, long count) {
    Class cls = make_class(root_class(), "Subject");
    add_methods(cls, selectors, count);
    objc_release([cls new]);
    return cls;
}

ROW(method_find, 20, "methods") {
    SEL *selectors = make_selectors("own", size);
    Class cls = class_with_methods(selectors, size);
    time_passes(size, ^{
        for (long i = 0; i < size; i++)
            CHECK(method_getImplementation(class_getInstanceMethod(cls, selectors[i])) == give_one);
    });
}

// One method that the top class has, and one that none has.
ROW(method_responds, 4, "superclasses") {
    SEL *selectors = make_selectors("own", 2);
    Class cls = make_descendant(class_with_methods(selectors, 1), size);
    objc_release([cls new]);
    time_passes(2, ^{
        CHECK(class_respondsToSelector(cls, selectors[0]));
        CHECK(!class_respondsToSelector(cls, selectors[1]));
    });
}

ROW(method_list, 20, "methods") {
    Class cls = class_with_methods(make_selectors("own", size), size);
    time_passes(size, ^{
        unsigned count;
        Method *methods = class_copyMethodList(cls, &count);
        CHECK(count == size);
        for (unsigned i = 0; i < count; i++) CHECK(method_getName(methods[i]));
        free((void *)methods);
    });
}

ROW(method_add, 20, "methods") {
    SEL *selectors = make_selectors("own", size);
    time_passes(size, ^{
        objc_disposeClassPair(class_with_methods(selectors, size));
    });
}

static id instance_that_has_sent(Class cls, const SEL *selectors, long count) {
    id object = [cls new];
    for (long i = 0; i < count; i++) CHECK(send(object, selectors[i]) == 1);
    return object;
}

ROW(method_replace, 20, "methods") {
    SEL *selectors = make_selectors("own", size);
    Class cls = class_with_methods(selectors, size);
    id object = instance_that_has_sent(cls, selectors, size);
    time_passes(2 * size, ^{
        for (long i = 0; i < size; i++) {
            CHECK(class_replaceMethod(cls, selectors[i], give_two, NUMBER_TYPES) == give_one);
            CHECK(send(object, selectors[i]) == 2);
            CHECK(class_replaceMethod(cls, selectors[i], give_one, NUMBER_TYPES) == give_two);
        }
    });
}

// The unit is one exchange and one send, however many subclasses have used the methods.
ROW(method_exchange, 10, "subclasses") {
    SEL *selectors = make_selectors("own", 2);
    Class cls = class_with_methods(selectors, 2), *subclasses = make_classes(cls, size);
    id object = nil;
    for (long i = 0; i < size; i++) object = instance_that_has_sent(subclasses[i], selectors, 2);
    Method first = class_getInstanceMethod(cls, selectors[0]);
    Method second = class_getInstanceMethod(cls, selectors[1]);
    method_setImplementation(second, give_two);
    time_passes(2, ^{
        for (long expected = 2; expected > 0; expected--) {
            method_exchangeImplementations(first, second);
            CHECK(send(object, *selectors) == expected);
        }
    });
}

// The unit is one subclass that gains one method.
ROW(method_add_above, 10, "subclasses") {
    enum { ADDED = 100 };
    SEL *selectors = make_selectors("own", ADDED + 1);
    Class cls = class_with_methods(selectors, 1), *subclasses = make_classes(cls, size);
    id object = nil;
    for (long i = 0; i < size; i++) object = instance_that_has_sent(subclasses[i], selectors, 1);
    time_once(ADDED * size, ^{
        add_methods(cls, selectors + 1, ADDED);
        CHECK(send(object, selectors[ADDED]) == 1);
    });
}
