#include "rows.h"

enum { KIB = 1024, PAGE = 4 * KIB };

// Every page is used, since a runtime that maps fresh memory pays for it only then.
static void time_instances(long count, long bytes, long units) {
    id *objects = make_array(count, sizeof *objects);
    Class root = root_class();
    time_passes(units, ^{
        for (long i = 0; i < count; i++) {
            char *extra = object_getIndexedIvars(objects[i] = class_createInstance(root, bytes));
            for (long offset = 0; offset < bytes; offset += PAGE) CHECK(extra[offset]++ == 0);
        }
        for (long i = 0; i < count; i++) objc_release(objects[i]);
    });
}

ROW(instance_many, 10000, "objects") { time_instances(size, 24, size); }

// Ten are alive at once, and the unit is one KiB.
ROW(instance_medium, 1, "KiB") { time_instances(10, size * KIB, 10 * size); }

ROW(instance_large, 32, "KiB") { time_instances(10, size * KIB, 10 * size); }

ROW(instance_huge, 1024, "KiB") { time_instances(2, size * KIB, 2 * size); }
