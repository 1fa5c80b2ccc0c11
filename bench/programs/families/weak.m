#include "rows.h"

static id *make_weak_slots(const id *objects, long count) {
    id *slots = make_array(count, sizeof *slots);
    for (long i = 0; i < count; i++) objc_initWeak(&slots[i], objects[i]);
    return slots;
}

static void check_cleared(id *slots, long count) {
    for (long i = 0; i < count; i++) {
        CHECK(!objc_loadWeakRetained(&slots[i]));
        objc_destroyWeak(&slots[i]);
    }
}

ROW(weak_to_one_object, 100, "references") {
    id *slots = make_array(size, sizeof *slots);
    time_passes(size, ^{
        id object = [Root new];
        for (long i = 0; i < size; i++) objc_initWeak(&slots[i], object);
        objc_release(object);
        check_cleared(slots, size);
    });
}

ROW(weak_to_many_objects, 1000, "objects") {
    id *slots = make_array(size, sizeof *slots), *objects = make_array(size, sizeof *objects);
    time_passes(size, ^{
        for (long i = 0; i < size; i++) objc_initWeak(&slots[i], objects[i] = [Root new]);
        for (long i = 0; i < size; i++) objc_release(objects[i]);
        check_cleared(slots, size);
    });
}

ROW(weak_load, 1000, "objects") {
    id *objects = make_objects(size), *slots = make_weak_slots(objects, size);
    time_passes(size, ^{
        for (long i = 0; i < size; i++) {
            CHECK(objc_loadWeakRetained(&slots[i]) == objects[i]);
            objc_release(objects[i]);
        }
    });
}

ROW(weak_store, 1000, "objects") {
    id *objects = make_objects(size), *slot = make_weak_slots(objects, 1);
    time_passes(size, ^{
        for (long i = 0; i < size; i++) CHECK(objc_storeWeak(slot, objects[i]) == objects[i]);
    });
}

ROW(weak_copy_move, 1000, "objects") {
    id *slots = make_weak_slots(make_objects(size), size);
    time_passes(size, ^{
        for (long i = 0; i < size; i++) {
            id copy = nil, moved = nil;
            objc_copyWeak(&copy, &slots[i]);
            objc_moveWeak(&moved, &copy);
            CHECK(moved);
            objc_destroyWeak(&moved);
        }
    });
}
