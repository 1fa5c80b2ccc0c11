// The executable and the libraries that have called __objc_load.
#include "os/system.h"
#include "runtime/cxx.h"
#include "runtime/loader.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

static List images; // Their ImageContents. Under the runtime lock.

const char *image_path_of(const void *address) {
    const char *path = system_image_path(address);
    return path ? path : "the program's run-time definitions";
}

static int find_user(struct dl_phdr_info *image, size_t size, void *path) {
    (void)size;
    const ElfW(Dyn) *entries = NULL;
    for (size_t i = 0; i < image->dlpi_phnum; i++)
        if (image->dlpi_phdr[i].p_type == PT_DYNAMIC)
            entries = (const void *)(image->dlpi_addr + image->dlpi_phdr[i].p_vaddr);
    uintptr_t names = 0;
    for (const ElfW(Dyn) *entry = entries; entry && entry->d_tag; entry++)
        if (entry->d_tag == DT_STRTAB) names = entry->d_un.d_ptr;
    if (!names) return false;
    if (names < image->dlpi_addr) names += image->dlpi_addr; // Unless the linker has relocated it.
    for (const ElfW(Dyn) *entry = entries; entry && entry->d_tag; entry++) {
        if (entry->d_tag != DT_NEEDED || strcmp(basename((const char *)names + entry->d_un.d_val),
                                                basename(*(const char **)path)) != 0)
            continue;
        *(const char **)path = image_path_of(entries);
        return true;
    }
    return false;
}

const char *image_user_of(const void *address) {
    const char *path = image_path_of(address);
    return dl_iterate_phdr(find_user, (void *)&path) ? path : NULL;
}

static int find_named(struct dl_phdr_info *image, size_t size, void *text) {
    (void)size;
    const char **start = text;
    if (strncmp(basename(image->dlpi_name), *start, strlen(*start)) != 0) return false;
    *start = image->dlpi_name;
    return true;
}

const char *image_named(const char *start) {
    return dl_iterate_phdr(find_named, (void *)&start) ? start : NULL;
}

// An image with both dual and counted object files describes its sections once for each kind.
static bool is_known(const ImageContents *contents) {
    LOCK_RUNTIME_FOR_SCOPE;
    for (unsigned i = 0; i < images.count; i++)
        if (memcmp(images.items[i], contents, sizeof *contents) == 0) return true;
    return false;
}

bool images_add(const ImageContents *contents) {
    if (is_known(contents)) return false;
    ImagePlace place;
    if (system_find_image(contents, &place) && place.path[0]) {
        // A reference to it would have the linker warn of each static program.
        __typeof__(dlopen) *reopen = dlsym(RTLD_DEFAULT, "dlopen");
        void *library = reopen(place.path, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
        if (library) cxx_look_in(library);
    }
    LOCK_RUNTIME_FOR_SCOPE;
    list_add(&images, contents);
    return true;
}

// The dynamic linker has locks of its own, so paths are found after the runtime lock is dropped.
static const ImageContents *image_at(unsigned index) {
    LOCK_RUNTIME_FOR_SCOPE;
    return index < images.count ? images.items[index] : NULL;
}

static List class_names_of(const ImageContents *image) {
    List names = {0};
    for (const Class *cls = image->classes.begin; cls < image->classes.end; cls++)
        if (*cls) list_add(&names, (*cls)->name);
    return names;
}

const char **objc_copyImageNames(unsigned *count) {
    List paths = {0};
    const ImageContents *image;
    for (unsigned i = 0; (image = image_at(i)); i++) list_add(&paths, image_path_of(image));
    return list_hand_over(paths, count);
}

const char **objc_copyClassNamesForImage(const char *path, unsigned *count) {
    const ImageContents *image;
    for (unsigned i = 0; path && (image = image_at(i)); i++)
        if (strcmp(image_path_of(image), path) == 0)
            return list_hand_over(class_names_of(image), count);
    return list_hand_over((List){0}, count);
}

static BOOL find_image_name(Class cls, const char **name) {
    *name = system_image_path(cls);
    return *name != NULL;
}

static objc_hook_getImageName image_name_hook = find_image_name;

void objc_setHook_getImageName(objc_hook_getImageName hook, objc_hook_getImageName *previous) {
    LOCK_RUNTIME_FOR_SCOPE;
    *previous = image_name_hook;
    store_release(&image_name_hook, hook);
}

const char *class_getImageName(Class cls) {
    const char *name;
    return cls && load_acquire(&image_name_hook)(cls, &name) ? name : NULL;
}

// NULL stands for the classes that are in no image.
static const char *path_for_handle(const void *handle, const void *caller) {
    if (handle == OBJC_DYNAMIC_CLASSES) return NULL;
    struct link_map *library;
    if (handle && dlinfo((void *)handle, RTLD_DI_LINKMAP, (void *)&library) == 0)
        return image_path_of(library->l_ld);
    return image_path_of(caller);
}

static void free_classes(Class **classes) { free((void *)*classes); }

void objc_enumerateClasses(const void *image, const char *prefix, Protocol *conformingTo,
                           Class subclassing, void (^visit)(Class cls, BOOL *stop)) {
    const char *path = path_for_handle(image, __builtin_return_address(0));
    AT_SCOPE_END(free_classes) Class *classes = objc_copyClassList(NULL);
    BOOL stop = NO;
    for (Class *each = classes; each && *each && !stop; each++) {
        Class cls = *each;
        if (prefix && strncmp(cls->name, prefix, strlen(prefix)) != 0) continue;
        if (conformingTo && !class_conformsToProtocol(cls, conformingTo)) continue;
        if (subclassing && !class_descends_from(cls->superclass, subclassing)) continue;
        if (system_image_path(cls) == path) visit(cls, &stop);
    }
}
