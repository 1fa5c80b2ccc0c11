#include "rows.h"

#pragma clang diagnostic ignored "-Wdeprecated-declarations" // class_setSuperclass, in libobjc2.

ROW(pair_lifetime, 100, "classes") {
    const char **names = make_names("Passing", size);
    Class root = root_class(), *classes = make_array(size, sizeof *classes);
    time_passes(size, ^{
        for (long i = 0; i < size; i++) classes[i] = make_class(root, names[i]);
        for (long i = 0; i < size; i++) objc_disposeClassPair(classes[i]);
    });
}

// What key-value observing does for each class: a subclass, a method, an instance and a send.
ROW(pair_first_use, 100, "classes") {
    const char **names = make_names("Observed", size);
    SEL *selectors = make_selectors("own", 1);
    Class root = root_class();
    objc_release([Root new]);
    time_once(size, ^{
        for (long i = 0; i < size; i++) {
            Class cls = make_class(root, names[i]);
            add_methods(cls, selectors, 1);
            CHECK(send([cls new], *selectors) == 1);
        }
    });
}

ROW(superclass_change, 20, "methods") {
    SEL *selectors = make_selectors("inherited", size);
    Class *parents = make_classes(root_class(), 2), cls = make_class(parents[0], "Child");
    for (int parent = 0; parent < 2; parent++) add_methods(parents[parent], selectors, size);
    class_replaceMethod(parents[1], *selectors, give_two, NUMBER_TYPES);
    id object = [cls new];
    time_passes(2 * size, ^{
        for (int parent = 1; parent >= 0; parent--) {
            class_setSuperclass(cls, parents[parent]);
            long sum = 0;
            for (long i = 0; i < size; i++) sum += send(object, selectors[i]);
            CHECK(sum == size + parent);
        }
    });
}

ROW(object_class_change, 1000, "objects") {
    Class root = root_class(), other = make_class(root, "Other");
    id *objects = make_objects(size);
    time_passes(2 * size, ^{
        for (long i = 0; i < size; i++) CHECK(object_setClass(objects[i], other) == root);
        for (long i = 0; i < size; i++) CHECK(object_setClass(objects[i], root) == other);
    });
}

ROW(object_own_method, 100, "objects") {
    SEL selector = *make_selectors("own", 1);
    id *objects = make_objects(size);
    time_once(size, ^{
        for (long i = 0; i < size; i++) {
            CHECK(object_addMethod_np(objects[i], selector, give_one, NUMBER_TYPES));
            CHECK(send(objects[i], selector) == 1);
        }
    });
}
