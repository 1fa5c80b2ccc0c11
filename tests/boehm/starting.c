// Calls that set Boehm's collector up are accepted, in their usual places.
#include "support/boehm.h"

static void *GC_CALLBACK identity(void *data) { return data; }
static void *GC_CALLBACK allocate_again(void *seed) { return new_block((uintptr_t)seed); }
static void *blocking(void *seed) { return GC_call_with_gc_active(allocate_again, seed); }
GC_API void *GC_CALL GC_malloc(size_t size);

static void *run(void *block) {
    struct GC_stack_base base;
    CHECK(GC_get_stack_base(&base) == GC_SUCCESS);
    char *frame = __builtin_frame_address(0);
    CHECK((char *)base.mem_base > frame && (char *)base.mem_base < frame + MB);
    int result = GC_register_my_thread(&base);
    CHECK(result == GC_SUCCESS || result == GC_DUPLICATE);
    CHECK(GC_thread_is_registered());
    collect_several_times();
    CHECK(is_intact(block, 1));
    if (result == GC_SUCCESS) CHECK(GC_unregister_my_thread() == GC_SUCCESS);
    GC_pthread_exit(block);
}

int main(void) {
    GC_set_handle_fork(1);
    GC_set_all_interior_pointers(1);
    GC_set_java_finalization(1);
    GC_INIT();
    GC_init();
    CHECK(GC_is_init_called() && GC_get_all_interior_pointers());
    CHECK(GC_get_version() == (GC_VERSION_MAJOR << 16 | GC_VERSION_MINOR << 8 | GC_VERSION_MICRO));
    GC_start_mark_threads();
    GC_allow_register_threads();
    GC_register_displacement(8);
    GC_REGISTER_DISPLACEMENT(16);
    GC_enable_incremental();
    _Static_assert(sizeof(GC_word) == sizeof(void *) && (GC_signed_word)-1 < 0, "word types");

    pthread_t thread;
    void *result;
    CHECK(GC_pthread_create(&thread, NULL, run, new_block(1)) == 0);
    CHECK(GC_pthread_join(thread, &result) == 0 && is_intact(result, 1));
    CHECK(GC_pthread_create(&thread, NULL, identity, NULL) == 0 && GC_pthread_detach(thread) == 0);
    CHECK(is_intact(GC_do_blocking(blocking, (void *)2), 2));
    CHECK(GC_call_with_alloc_lock(identity, result) == result);
}
