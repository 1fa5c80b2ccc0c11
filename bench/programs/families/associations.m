#include "rows.h"

static void associate(id object, const char *keys, long count, id value) {
    for (long i = 0; i < count; i++)
        objc_setAssociatedObject(object, &keys[i], value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
}

static void time_getting(id object, long key_count) {
    const char *keys = make_array(key_count, 1);
    id value = [Root new];
    associate(object, keys, key_count, value);
    time_passes(key_count, ^{
        @autoreleasepool {
            for (long i = 0; i < key_count; i++)
                CHECK(objc_getAssociatedObject(object, &keys[i]) == value);
        }
    });
}

ROW(association_get, 4, "keys") { time_getting([Root new], size); }

ROW(association_on_class, 4, "keys") { time_getting(root_class(), size); }

ROW(association_set_remove, 4, "keys") {
    const char *keys = make_array(size, 1);
    id object = [Root new], value = [Root new];
    time_passes(size, ^{
        associate(object, keys, size, value);
        CHECK(object_getRetainCount_np(value) == size + 1);
        associate(object, keys, size, nil);
    });
}

ROW(association_lifetime, 100, "objects") {
    static const char key;
    id *objects = make_array(size, sizeof *objects), value = [Root new];
    time_passes(size, ^{
        for (long i = 0; i < size; i++) associate(objects[i] = [Root new], &key, 1, value);
        for (long i = 0; i < size; i++) objc_release(objects[i]);
        CHECK(object_getRetainCount_np(value) == 1);
    });
}
