#include "rows.h"

// libobjc2 has no header for these.
int objc_sync_enter(id object);
int objc_sync_exit(id object);

static void hold_all(const id *objects, long count) {
    for (long i = 0; i < count; i++) CHECK(objc_sync_enter(objects[i]) == 0);
    for (long i = count; i-- > 0;) CHECK(objc_sync_exit(objects[i]) == 0);
}

static void time_in_turn(const id *objects, long count) {
    time_passes(count, ^{
        for (long i = 0; i < count; i++) hold_all(&objects[i], 1);
    });
}

ROW(monitor_in_turn, 100, "objects") { time_in_turn(make_objects(size), size); }

ROW(monitor_on_class, 10, "classes") { time_in_turn((id *)make_classes(root_class(), size), size); }

ROW(monitor_nested, 4, "objects") {
    id *objects = make_objects(size);
    time_passes(size, ^{
        hold_all(objects, size);
    });
}

ROW(monitor_recursive, 4, "entries") {
    id *objects = make_array(size, sizeof *objects), object = [Root new];
    for (long i = 0; i < size; i++) objects[i] = object;
    time_passes(size, ^{
        hold_all(objects, size);
    });
}

ROW(monitor_lifetime, 100, "objects") {
    id *objects = make_array(size, sizeof *objects);
    time_passes(size, ^{
        for (long i = 0; i < size; i++) {
            objects[i] = [Root new];
            hold_all(&objects[i], 1);
        }
        for (long i = 0; i < size; i++) objc_release(objects[i]);
    });
}
