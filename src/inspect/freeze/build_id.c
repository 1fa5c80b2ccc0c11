#include "inspect/freeze/build_id.h"

#include <stdio.h>
#include <string.h>

static void search_notes(uintptr_t start, const ElfW(Phdr) * segment, BuildId *found) {
    size_t alignment = segment->p_align == 8 ? 8 : 4;
    for (uintptr_t end = start + segment->p_memsz; start + sizeof(ElfW(Nhdr)) <= end;) {
        const ElfW(Nhdr) *note = (const ElfW(Nhdr) *)start;
        const uint8_t *bytes =
            (uint8_t *)round_up((uintptr_t)(note + 1) + note->n_namesz, alignment);
        start = round_up((uintptr_t)bytes + note->n_descsz, alignment);
        if (note->n_type != NT_GNU_BUILD_ID || note->n_namesz != sizeof "GNU" ||
            note->n_descsz > LONGEST_BUILD_ID || start > end || memcmp(note + 1, "GNU", 4) != 0)
            continue;
        for (size_t i = 0; i < note->n_descsz; i++)
            snprintf(found->digits + 2 * i, 3, "%02x", bytes[i]);
        return;
    }
}

BuildId image_build_id(const LoadedImage *loaded) {
    BuildId found = {""};
    for (size_t i = 0; i < loaded->segment_count && !*found.digits; i++) {
        const ElfW(Phdr) *segment = &loaded->segments[i];
        if (segment->p_type == PT_NOTE)
            search_notes(loaded->bias + segment->p_vaddr, segment, &found);
    }
    return found;
}
