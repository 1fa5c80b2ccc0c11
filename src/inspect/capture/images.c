#include "inspect/capture/images.h"

#include "inspect/capture/draft.h"
#include "inspect/freeze/build_id.h"

#include <limits.h>
#include <sys/auxv.h>
#include <unistd.h>

static Extent extent_of(const LoadedImage *loaded, const ElfW(Phdr) * segment) {
    return (Extent){loaded->bias + segment->p_vaddr,
                    loaded->bias + segment->p_vaddr + segment->p_memsz};
}

// The loader's name for a library may be relative to a folder that the program has left. The
// kernel's executable is the program, unless the loader was run by name.
static Name path_of(const LoadedImage *loaded, uintptr_t start) {
    char program[PATH_MAX];
    ssize_t length = loaded->path[0] ? -1 : readlink("/proc/self/exe", program, sizeof program);
    if (length > 0 && (uintptr_t)loaded->segments == getauxval(AT_PHDR) && getauxval(AT_BASE))
        return draft_add_name("%.*s", (int)length, program);
    const Region *region = region_at(start);
    if (loaded->path[0] == '/' || !region) return draft_add_name("%s", loaded->path);
    return draft_add_name("%s", region->path);
}

static Image describe(const LoadedImage *loaded) {
    Image image = {.start = UINT64_MAX, .bias = loaded->bias};
    for (size_t i = 0; i < loaded->segment_count; i++) {
        const ElfW(Phdr) *segment = &loaded->segments[i];
        Extent extent = extent_of(loaded, segment);
        if (segment->p_type != PT_LOAD) continue;
        image.start = smaller(image.start, extent.start);
        image.end = greater(image.end, extent.end);
    }
    BuildId build_id = image_build_id(loaded);
    if (*build_id.digits) image.build_id = draft_add_name("%s", build_id.digits);
    image.path = path_of(loaded, image.start);
    return image;
}

// An image may have been closed since the list was made.
void images_describe(const Freeze *freeze) {
    FOR_EACH_ITEM(LoadedImage, loaded, &freeze->images) {
        if (!is_readable(loaded->segments, loaded->segment_count * sizeof *loaded->segments))
            *loaded = (LoadedImage){.path = ""};
        *(Image *)array_extend(&draft.images, 1, sizeof(Image)) = describe(loaded);
    }
    draft.header.program = ((const Image *)draft.images.items)->path;
}
