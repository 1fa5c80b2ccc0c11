#include "rows.h"

// libobjc2 lacks this one.
__attribute__((weak)) void objc_enumerateClasses(const void *image, const char *prefix,
                                                 Protocol *conformingTo, Class subclassing,
                                                 void (^visit)(Class cls, BOOL *stop)
                                                     __attribute__((noescape)));

ROW(class_by_name, 500, "classes") {
    Class *classes = make_classes(root_class(), size);
    const char **names = make_names("Sibling", size);
    time_passes(size, ^{
        for (long i = 0; i < size; i++) CHECK((Class)objc_getClass(names[i]) == classes[i]);
    });
}

ROW(class_missing, 500, "classes") {
    make_classes(root_class(), size);
    const char **names = make_names("Absent", size);
    time_passes(size, ^{
        for (long i = 0; i < size; i++) CHECK(!objc_getClass(names[i]));
    });
}

ROW(class_list, 500, "classes") {
    make_classes(root_class(), size);
    time_passes(size, ^{
        unsigned count;
        free((void *)objc_copyClassList(&count));
        CHECK(count > size && objc_getClassList(NULL, 0) == (int)count);
    });
}

ROW(class_describe, 100, "classes") {
    Class root = root_class(), *classes = make_classes(root, size);
    id *objects = make_array(size, sizeof *objects);
    for (long i = 0; i < size; i++) objects[i] = [classes[i] new];
    time_passes(size, ^{
        for (long i = 0; i < size; i++) {
            Class cls = object_getClass(objects[i]);
            CHECK(*class_getName(cls) == 'S' && class_getSuperclass(cls) == root);
            CHECK(!class_isMetaClass(cls) && class_getInstanceSize(cls) == sizeof(id));
        }
    });
}

ROW(class_enumerate, 500, "classes") {
    if (!objc_enumerateClasses) return time_nothing();
    make_classes(root_class(), size);
    time_passes(size, ^{
        __block long count = 0;
        objc_enumerateClasses((const void *)-1, "Sibling", NULL, Nil, ^(Class cls, BOOL *stop) {
            count++;
        });
        CHECK(count == size);
    });
}
