// Each image calls __objc_load from a constructor. Tables change under the runtime lock; the
// program's callback and +load methods run afterwards, superclasses first and categories last.
#include "runtime/loader.h"

#include "runtime/callbacks.h"
#include "runtime/class_table.h"
#include "runtime/initialize.h"
#include "runtime/methods.h"
#include "runtime/protocols.h"
#include "runtime/selector.h"
#include "runtime/traits.h"

#include <limits.h>
#include <objc/developer.h>
#include <objc/hooks.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SUPPORTED_VERSION = 0 };
static const uint64_t ALREADY_LOADED = UINT64_MAX;

RuntimeCallbacks runtime_callbacks;
bool counts_are_ignored;
void (*_objc_load_callback)(Class cls, struct objc_category *category);

// Classes that wait for a superclass's image, and categories that wait for their class.
static List waiting_classes, waiting_categories;
static enum objc_developer_mode_np developer_mode;

void objc_setDeveloperMode_np(enum objc_developer_mode_np mode) { developer_mode = mode; }

static bool same_ivars(Class first, Class second) {
    int count = first->ivars ? first->ivars->count : 0;
    if (first->instance_size != second->instance_size ||
        count != (second->ivars ? second->ivars->count : 0))
        return false;
    for (int i = 0; i < count; i++) {
        const struct objc_ivar *old = ENTRY_AT(first->ivars, i), *new = ENTRY_AT(second->ivars, i);
        if (*old->offset != *new->offset || strcmp(old->type, new->type) != 0) return false;
    }
    return true;
}

static void lend_methods(Class from, Class to) {
    FOR_EACH_ENTRY(method, from->methods) method_add(to, method->selector, method->imp);
}

// Returns the class that keeps the name, if that is another.
static Class announce(Class cls) {
    class_link(cls);
    class_mark(cls, CLASS_ANNOUNCED);
    // gnustep-base counts on this name being exempt.
    if (strcmp(cls->name, "NSConstantString") == 0) class_mark(cls, CLASS_UNCOUNTED);
    Class holder = class_table_find(cls->name);
    if (holder && developer_mode == objc_developer_mode_user) return holder;
    if (holder && same_ivars(holder, cls)) {
        lend_methods(cls, holder);
        lend_methods(cls->isa, holder->isa);
    }
    class_table_put(cls);
    return Nil;
}

static void attach_properties(Class cls, PropertyList *list) {
    if (!list) return;
    list->next = cls->properties;
    store_release(&cls->properties, list);
}

static void attach_category(Class cls, struct objc_category *category) {
    methods_attach(cls, category->instance_methods);
    methods_attach(cls->isa, category->class_methods);
    attach_properties(cls, category->properties);
    attach_properties(cls->isa, category->class_properties);
    if (!category->protocols) return;
    category->protocols->next = cls->protocols;
    store_release(&cls->protocols, category->protocols);
}

// `ready` holds pairs: a class, then one of its categories or NULL.
static void make_ready(List *ready, Class cls) {
    class_mark(cls, CLASS_LOAD_QUEUED);
    list_add(ready, cls);
    list_add(ready, NULL);
}

static bool queue_class(List *ready, Class cls) {
    if (!cls || class_is(cls, CLASS_LOAD_QUEUED)) return true;
    if (!class_is(cls, CLASS_ANNOUNCED) || !queue_class(ready, cls->superclass)) return false;
    make_ready(ready, cls);
    return true;
}

static bool queue_category(List *ready, struct objc_category *category) {
    Class cls = class_table_find(category->class_name);
    if (!cls || !class_is(cls, CLASS_LOAD_QUEUED)) return false;
    attach_category(cls, category);
    list_add(ready, cls);
    list_add(ready, category);
    return true;
}

static void take_ready(List *ready) {
    unsigned kept = 0;
    for (unsigned i = 0; i < waiting_classes.count; i++)
        if (!queue_class(ready, waiting_classes.items[i]))
            waiting_classes.items[kept++] = waiting_classes.items[i];
    waiting_classes.count = kept;
    kept = 0;
    for (unsigned i = 0; i < waiting_categories.count; i++)
        if (!queue_category(ready, waiting_categories.items[i]))
            waiting_categories.items[kept++] = waiting_categories.items[i];
    waiting_categories.count = kept;
}

// +load is called, not sent: it is not inherited, and a category's does not replace the class's.
static void call_load(Class cls, const struct objc_category *category) {
    if (!category && !class_is(cls, CLASS_HAS_CLASS_METHODS)) return;
    const MethodList *list = category ? category->class_methods : load_acquire(&cls->isa->methods);
    while (!category && list->next) list = list->next;
    const char *load = selector_name(SELECTOR("load"));
    FOR_EACH_ENTRY(method, list) {
        if (selector_name(method->selector) == load)
            ((void (*)(Class, SEL))(void *)method->imp)(cls, method->selector);
    }
}

static void run_ready(List ready) {
    for (unsigned i = 0; i < ready.count; i += 2) {
        if (_objc_load_callback) _objc_load_callback(ready.items[i], ready.items[i + 1]);
        call_load(ready.items[i], ready.items[i + 1]);
    }
    free((void *)ready.items);
}

static void report_clash(Class loser, Class holder) {
    report("class %s is in both %s and %s; its name means the first", loser->name,
           image_path_of(holder), image_path_of(loser));
}

void loader_announce_pair(Class cls) {
    lock(&runtime_lock);
    Class holder = announce(cls);
    // A pair has no +load to wait with, and may be disposed of, so it never joins the waiting.
    List ready = {0};
    make_ready(&ready, cls);
    take_ready(&ready);
    unlock(&runtime_lock);
    if (holder) report_clash(cls, holder);
    run_ready(ready);
}

// `clashes` gets pairs: a class that lost its name, then the one that has it.
static void load_classes(const ImageContents *image, List *clashes) {
    // Backward, so that +load runs in the order that programs see on libobjc2.
    for (Class *each = image->classes.end; each-- > image->classes.begin;) {
        // Two images that define one symbol both list the class that the dynamic linker chose.
        if (!*each || class_is(*each, CLASS_ANNOUNCED)) continue;
        Class holder = announce(*each);
        list_add(&waiting_classes, *each);
        if (!holder) continue;
        list_add(clashes, *each);
        list_add(clashes, holder);
    }
    for (ClassAlias *alias = image->aliases.begin; alias < image->aliases.end; alias++)
        if (alias->name && *alias->class_reference)
            class_table_add_alias(alias->name, *alias->class_reference);
    for (Category category = image->categories.begin; category < image->categories.end; category++)
        if (category->class_name) list_add(&waiting_categories, category);
}

static void load_protocols(const ImageContents *image) {
    for (Protocol *protocol = image->protocols.begin; protocol < image->protocols.end; protocol++)
        if (protocol->name) protocol_unique(protocol);
    for (Protocol **each = image->protocol_references.begin; each < image->protocol_references.end;
         each++)
        if (*each) *each = protocol_unique(*each);
}

static void load(ImageContents *image) {
    if (image->version == ALREADY_LOADED) return;
    if (image->version != SUPPORTED_VERSION)
        fatal("%s was compiled for an unsupported Objective-C ABI (version %lu of gnustep-2)",
              image_path_of(image), image->version);
    image->version = ALREADY_LOADED;
    if (!images_add(image)) return;
    selectors_register(image->selectors.begin, image->selectors.end);
    for (ConstantString *string = image->strings.begin; string < image->strings.end; string++)
        if (string->isa) traits_add_instance_flag(string->isa, CLASS_HEADERLESS);

    List clashes = {0};
    lock(&runtime_lock);
    load_protocols(image);
    load_classes(image, &clashes);
    List ready = {0};
    take_ready(&ready);
    unlock(&runtime_lock);

    for (unsigned i = 0; i < clashes.count; i += 2)
        report_clash(clashes.items[i], clashes.items[i + 1]);
    free((void *)clashes.items);
    runtime_callbacks.image_did_load();
    run_ready(ready);
}

// An address in the first image of each kind.
static const void *first_counted, *first_collected;
static bool collecting_is_optional;

// The image may be one that the user never named, such as Foundation.
static const char *describe_image(const void *address, char text[static PATH_MAX]) {
    const char *user = image_user_of(address);
    snprintf(text, PATH_MAX, "%s%s%s", user ? user : "", user ? "'s library " : "",
             image_path_of(address));
    return text;
}

// The dynamic linker binds the class symbols of both to one of them. So this goes by what is
// mapped, and does not wait for the second to be loaded.
static void refuse_two_foundations(void) {
    const char *gnustep = image_named("libgnustep-base.so");
    const char *core = gnustep ? image_named("libautumn-core.so") : NULL;
    if (core)
        fatal("%s and %s both define NSObject and the other Foundation classes; a process can have "
              "only one, so build all its parts with --foundation=gnustep, or none",
              core, gnustep);
}

static void refuse_a_mixture(void) {
    refuse_two_foundations();
    if (!first_counted || !first_collected) return;
    char counted[PATH_MAX], collected[PATH_MAX];
    fatal("%s holds Objective-C that was built for reference counts, and %s was built for the "
          "collector; a process cannot have both%s",
          describe_image(first_counted, counted), describe_image(first_collected, collected),
          collecting_is_optional ? ". Set OBJC_DISABLE_GC=YES to run this dual program counted"
                                 : "");
}

void loader_start_collecting(const void *image, bool is_dual) {
    first_collected = image;
    collecting_is_optional = is_dual;
    refuse_a_mixture();
    counts_are_ignored = true;
}

OBJC_PUBLIC void __objc_load(ImageContents *image);
void __objc_load(ImageContents *image) {
    if (!first_counted) first_counted = image;
    refuse_a_mixture();
    load(image);
}

// The barrier stage has its object files call this instead.
OBJC_PUBLIC void autumn_gc_load_objc(ImageContents *image);
void autumn_gc_load_objc(ImageContents *image) {
    refuse_two_foundations();
    load(image);
}

// Every image of the older ABIs calls this. So does GCC's runtime, which such an image may bring
// with it; that one is passed over, so that the message names the image that the user knows.
OBJC_PUBLIC void __objc_exec_class(const void *module);
void __objc_exec_class(const void *module) {
    const char *path = image_path_of(module);
    if (strncmp(basename(path), "libobjc.so", strlen("libobjc.so")) == 0) return;
    fatal("%s was compiled for an unsupported Objective-C ABI (GCC's or gnustep-1); rebuild it "
          "with clang -fobjc-runtime=gnustep-2.2",
          path);
}

static void before_fork(void) {
    lock(&runtime_lock);
    selectors_lock();
}

static void after_fork(void) {
    selectors_unlock();
    unlock(&runtime_lock);
}

static void after_fork_in_child(void) {
    initialize_forget_other_threads();
    after_fork();
}

AT_START(LAYER_RUNTIME) void prepare_runtime_for_fork(void) {
    pthread_atfork(before_fork, after_fork, after_fork_in_child);
}
