#include "rows.h"

static Class class_with_ivars(const char **names, long count) {
    Class cls = objc_allocateClassPair(root_class(), "Subject", 0);
    for (long i = 0; i < count; i++) CHECK(class_addIvar(cls, names[i], sizeof(id), 3, "@"));
    objc_registerClassPair(cls);
    return cls;
}

ROW(ivar_find, 10, "ivars") {
    const char **names = make_names("_", size);
    Class cls = class_with_ivars(names, size);
    time_passes(size, ^{
        for (long i = 0; i < size; i++)
            CHECK(ivar_getOffset(class_getInstanceVariable(cls, names[i])) == (i + 1) * 8);
    });
}

// Key-value coding tries several spellings of each key.
ROW(ivar_missing, 10, "ivars") {
    Class cls = class_with_ivars(make_names("_", size), size);
    const char **names = make_names("_is", size);
    time_passes(size, ^{
        for (long i = 0; i < size; i++) CHECK(!class_getInstanceVariable(cls, names[i]));
    });
}

ROW(ivar_list, 10, "ivars") {
    Class cls = class_with_ivars(make_names("_", size), size);
    time_passes(size, ^{
        unsigned count;
        Ivar *ivars = class_copyIvarList(cls, &count);
        CHECK(count == size);
        for (unsigned i = 0; i < count; i++) CHECK(*ivar_getTypeEncoding(ivars[i]) == '@');
        free((void *)ivars);
    });
}

ROW(ivar_add, 10, "ivars") {
    const char **names = make_names("_", size);
    time_passes(size, ^{
        objc_disposeClassPair(class_with_ivars(names, size));
    });
}

ROW(ivar_set_get, 10, "ivars") {
    Class cls = class_with_ivars(make_names("_", size), size);
    Ivar *ivars = class_copyIvarList(cls, NULL);
    id object = [cls new], value = [Root new];
    time_passes(size, ^{
        for (long i = 0; i < size; i++) {
            object_setIvar(object, ivars[i], value);
            CHECK(object_getIvar(object, ivars[i]) == value);
        }
    });
}
