// The commonly used part of the interface of Boehm's collector, for `autumn-cc --gc`.
// docs/collecting.md says where Autumn's behaviour differs.
#ifndef GC_H
#define GC_H

#include <objc/objc-visibility.h>
#include <stddef.h>
#ifdef GC_THREADS
#include <pthread.h>
#endif

OBJC_BEGIN_DECLS

// The release whose interface this follows.
#define GC_VERSION_MAJOR 8
#define GC_VERSION_MINOR 2
#define GC_VERSION_MICRO 2

#define GC_API extern
#define GC_CALL
#define GC_CALLBACK

typedef unsigned long GC_word;
typedef long GC_signed_word;
typedef GC_word GC_hidden_pointer;
typedef void *GC_PTR;

#define GC_SUCCESS 0
#define GC_DUPLICATE 1
#define GC_NO_THREADS 2
#define GC_NO_MEMORY 2
#define GC_UNIMPLEMENTED 3
#define GC_NOT_FOUND 4

// Starting. The collector and its threads need none of these.
OBJC_PUBLIC void GC_init(void);
OBJC_PUBLIC int GC_is_init_called(void);
OBJC_PUBLIC unsigned GC_get_version(void);
#define GC_INIT() GC_init()
#define GC_start_mark_threads() GC_init()
#define GC_enable_incremental() GC_init()
#define GC_allow_register_threads() GC_init()
#define GC_set_handle_fork(value) ((void)(value))
#define GC_set_all_interior_pointers(value) ((void)(value))
#define GC_get_all_interior_pointers() 1
#define GC_register_displacement(offset) ((void)(offset))
#define GC_REGISTER_DISPLACEMENT(offset) ((void)(offset))

struct GC_stack_base {
    void *mem_base;
};
OBJC_PUBLIC int GC_get_stack_base(struct GC_stack_base *base);
#define GC_register_my_thread(base) ((void)(base), GC_SUCCESS)
#define GC_unregister_my_thread() GC_SUCCESS
#define GC_thread_is_registered() 1
#define GC_pthread_create pthread_create
#define GC_pthread_join pthread_join
#define GC_pthread_detach pthread_detach
#define GC_pthread_exit pthread_exit

// Allocation. "Atomic" blocks are not scanned.
OBJC_PUBLIC void *GC_malloc(size_t size);
OBJC_PUBLIC void *GC_malloc_atomic(size_t size);
OBJC_PUBLIC void *GC_malloc_uncollectable(size_t size);
OBJC_PUBLIC void *GC_malloc_atomic_uncollectable(size_t size);
OBJC_PUBLIC void *GC_memalign(size_t alignment, size_t size);
OBJC_PUBLIC int GC_posix_memalign(void **result, size_t alignment, size_t size);
OBJC_PUBLIC void *GC_realloc(void *block, size_t size);
OBJC_PUBLIC void GC_free(void *block);
OBJC_PUBLIC char *GC_strdup(const char *text);
OBJC_PUBLIC char *GC_strndup(const char *text, size_t longest);
#define GC_malloc_ignore_off_page GC_malloc
#define GC_malloc_atomic_ignore_off_page GC_malloc_atomic

#define GC_MALLOC(size) GC_malloc(size)
#define GC_MALLOC_ATOMIC(size) GC_malloc_atomic(size)
#define GC_MALLOC_UNCOLLECTABLE(size) GC_malloc_uncollectable(size)
#define GC_MALLOC_ATOMIC_UNCOLLECTABLE(size) GC_malloc_atomic_uncollectable(size)
#define GC_MALLOC_IGNORE_OFF_PAGE(size) GC_malloc(size)
#define GC_MALLOC_ATOMIC_IGNORE_OFF_PAGE(size) GC_malloc_atomic(size)
#define GC_REALLOC(block, size) GC_realloc(block, size)
#define GC_FREE(block) GC_free(block)
#define GC_STRDUP(text) GC_strdup(text)
#define GC_STRNDUP(text, longest) GC_strndup(text, longest)
#define GC_NEW(type) ((type *)GC_malloc(sizeof(type)))
#define GC_NEW_ATOMIC(type) ((type *)GC_malloc_atomic(sizeof(type)))
#define GC_NEW_UNCOLLECTABLE(type) ((type *)GC_malloc_uncollectable(sizeof(type)))

OBJC_PUBLIC void *GC_base(void *pointer);
OBJC_PUBLIC size_t GC_size(const void *block);
OBJC_PUBLIC int GC_is_heap_ptr(const void *pointer);

// Roots. Each range ends before `end`.
OBJC_PUBLIC void GC_add_roots(void *start, void *end);
OBJC_PUBLIC void GC_remove_roots(void *start, void *end);
#define GC_reachable_here(pointer) __asm__ __volatile__("" : : "X"(pointer) : "memory")
#define GC_PTR_STORE_AND_DIRTY(slot, value) ((void)(*(const void **)(slot) = (value)))
#define GC_END_STUBBORN_CHANGE(block) ((void)(block))

// Collections.
OBJC_PUBLIC void GC_gcollect(void);
OBJC_PUBLIC int GC_collect_a_little(void);
OBJC_PUBLIC void GC_disable(void);
OBJC_PUBLIC void GC_enable(void);
OBJC_PUBLIC int GC_is_disabled(void);
OBJC_PUBLIC void GC_set_max_heap_size(GC_word bytes);
OBJC_PUBLIC int GC_expand_hp(size_t bytes);
OBJC_PUBLIC void GC_set_free_space_divisor(GC_word divisor);
OBJC_PUBLIC GC_word GC_get_free_space_divisor(void);
#define GC_gcollect_and_unmap() GC_gcollect()

// Statistics.
OBJC_PUBLIC size_t GC_get_heap_size(void);
OBJC_PUBLIC size_t GC_get_free_bytes(void);
OBJC_PUBLIC size_t GC_get_memory_use(void);
OBJC_PUBLIC size_t GC_get_bytes_since_gc(void);
OBJC_PUBLIC size_t GC_get_total_bytes(void);
OBJC_PUBLIC GC_word GC_get_gc_no(void);
OBJC_PUBLIC void GC_get_heap_usage_safe(GC_word *heap_size, GC_word *free_bytes,
                                        GC_word *unmapped_bytes, GC_word *bytes_since_gc,
                                        GC_word *total_bytes);
#define GC_get_unmapped_bytes() ((size_t)0)
#define GC_gc_no GC_get_gc_no()

// Finalizers. A null one removes the registration.
typedef void (*GC_finalization_proc)(void *block, void *data);
typedef void (*GC_finalizer_notifier_proc)(void);
OBJC_PUBLIC void GC_register_finalizer(void *block, GC_finalization_proc finalizer, void *data,
                                       GC_finalization_proc *old_finalizer, void **old_data);
OBJC_PUBLIC void GC_register_finalizer_ignore_self(void *block, GC_finalization_proc finalizer,
                                                   void *data, GC_finalization_proc *old_finalizer,
                                                   void **old_data);
OBJC_PUBLIC void GC_register_finalizer_no_order(void *block, GC_finalization_proc finalizer,
                                                void *data, GC_finalization_proc *old_finalizer,
                                                void **old_data);
OBJC_PUBLIC int GC_should_invoke_finalizers(void);
OBJC_PUBLIC int GC_invoke_finalizers(void);
OBJC_PUBLIC void GC_set_finalize_on_demand(int only_on_demand);
OBJC_PUBLIC int GC_get_finalize_on_demand(void);
OBJC_PUBLIC void GC_set_finalizer_notifier(GC_finalizer_notifier_proc notifier);
OBJC_PUBLIC GC_finalizer_notifier_proc GC_get_finalizer_notifier(void);
#define GC_REGISTER_FINALIZER GC_register_finalizer
#define GC_REGISTER_FINALIZER_IGNORE_SELF GC_register_finalizer_ignore_self
#define GC_REGISTER_FINALIZER_NO_ORDER GC_register_finalizer_no_order
#define GC_set_java_finalization(value) ((void)(value))

// Disappearing links: `*link` becomes null when the block is no longer reachable.
OBJC_PUBLIC int GC_general_register_disappearing_link(void **link, const void *block);
OBJC_PUBLIC int GC_register_disappearing_link(void **link);
OBJC_PUBLIC int GC_unregister_disappearing_link(void **link);
OBJC_PUBLIC int GC_move_disappearing_link(void **link, void **new_link);
#define GC_GENERAL_REGISTER_DISAPPEARING_LINK GC_general_register_disappearing_link
#define GC_HIDE_POINTER(pointer) (~(GC_hidden_pointer)(pointer))
#define GC_REVEAL_POINTER(hidden) ((void *)GC_HIDE_POINTER(hidden))
#ifdef I_HIDE_POINTERS
#define HIDE_POINTER(pointer) GC_HIDE_POINTER(pointer)
#define REVEAL_POINTER(hidden) GC_REVEAL_POINTER(hidden)
#endif

// No link is cleared while `function` runs.
typedef void *(*GC_fn_type)(void *data);
OBJC_PUBLIC void *GC_call_with_alloc_lock(GC_fn_type function, void *data);
#define GC_do_blocking(function, data) (function)(data)
#define GC_call_with_gc_active(function, data) (function)(data)

// Hooks. A warning is a printf format and its one argument.
typedef void (*GC_warn_proc)(char *format, GC_word argument);
typedef void *(*GC_oom_func)(size_t size);
OBJC_PUBLIC void GC_set_warn_proc(GC_warn_proc warn);
OBJC_PUBLIC GC_warn_proc GC_get_warn_proc(void);
OBJC_PUBLIC void GC_ignore_warn_proc(char *format, GC_word argument);
OBJC_PUBLIC void GC_set_oom_fn(GC_oom_func handler);
OBJC_PUBLIC GC_oom_func GC_get_oom_fn(void);

OBJC_END_DECLS

#endif
