// Whether the process is collected or counted. The first object file with barriers settles that
// from its constructor. Those of libraries run before the program's, so it reads the notes of all
// the images that are mapped. Images are loaded one at a time.
#include "collector/collector.h"
#include "collector/compiled.h"
#include "os/c_library.h"
#include "os/own_memory.h"
#include "os/report.h"
#include "os/system.h"

#include <link.h>
#include <stdlib.h>
#include <string.h>

bool autumn_gc_runs_counted;
static const char *counted_dual_path; // A copy, since the image may be unloaded.

// Addresses in images, or NULL.
typedef struct {
    const void *collected, *dual_program;
} Wishes;

static void read_note(Wishes *wishes, const ElfW(Nhdr) * note, bool is_in_program) {
    if (note->n_namesz != sizeof MODE_NOTE_NAME ||
        memcmp(note + 1, MODE_NOTE_NAME, sizeof MODE_NOTE_NAME) != 0)
        return;
    if (note->n_type == NOTE_COLLECTED && !wishes->collected) wishes->collected = note;
    if (note->n_type == NOTE_DUAL_MAIN && is_in_program) wishes->dual_program = note;
}

static int read_notes(struct dl_phdr_info *image, size_t size, void *wishes) {
    (void)size;
    for (size_t i = 0; i < image->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &image->dlpi_phdr[i];
        if (segment->p_type != PT_NOTE) continue;
        size_t alignment = segment->p_align == 8 ? 8 : 4;
        uintptr_t next = image->dlpi_addr + segment->p_vaddr, end = next + segment->p_memsz;
        while (next + sizeof(ElfW(Nhdr)) <= end) {
            const ElfW(Nhdr) *note = (const void *)next;
            next += round_up(sizeof *note + note->n_namesz, alignment) +
                    round_up(note->n_descsz, alignment);
            if (next <= end) read_note(wishes, note, !*loaded_image_path(image));
        }
    }
    return 0;
}

static bool is_disabled(void) {
    const char *text = secure_getenv("OBJC_DISABLE_GC");
    if (!text || !*text || strcmp(text, "NO") == 0) return false;
    if (strcmp(text, "YES") != 0) fatal("OBJC_DISABLE_GC is '%s'; it must be YES or NO", text);
    return true;
}

static void start_collecting(const void *image, bool is_dual) {
    if (is_disabled())
        fatal("OBJC_DISABLE_GC is YES, but %s requires the collector; unset the variable, or build "
              "with autumn-cc --dual",
              system_image_path(image));
    collector_callbacks.will_start(image, is_dual);
    if (runs_counted())
        fatal("%s requires the collector, but %s, which works either way, already counts "
              "references; load the former first, or build the program with autumn-cc --dual",
              system_image_path(image), counted_dual_path);
    collector_start(image);
}

static void start_counting(const void *image) {
    const char *path = system_image_path(image);
    counted_dual_path = must_copy_text(path, strlen(path));
    autumn_gc_runs_counted = true;
}

static void check_version(uint32_t version, const void *module) {
    version &= ~VERSION_FOR_THREAD_SANITIZER;
    if (version != COMPILED_VERSION)
        fatal("%s was built for version %u of the collector, and this is version %d; rebuild it",
              system_image_path(module), version, COMPILED_VERSION);
}

// Barriers do nothing in a counted process, so there either window will do.
static void check_window(uint32_t version, const void *module) {
    bool is_for_sanitizer = version & VERSION_FOR_THREAD_SANITIZER;
    if (collector_is_on() && is_for_sanitizer != WINDOW_SUITS_THREAD_SANITIZER)
        fatal("%s has collected code that was compiled %s -fsanitize=thread, but the program was "
              "linked %s it; under the collector, all must agree",
              system_image_path(module), is_for_sanitizer ? "with" : "without",
              is_for_sanitizer ? "without" : "with");
}

void autumn_gc_load(uint32_t version, const void *module) {
    check_version(version, module);
    KEEP_ERRNO;
    if (!collector_is_on()) start_collecting(module, false);
    check_window(version, module);
}

static void settle_mode(const void *module) {
    KEEP_ERRNO;
    Wishes wishes = {0};
    dl_iterate_phdr(read_notes, &wishes);
    if (wishes.collected)
        start_collecting(wishes.collected, false);
    else if (!is_disabled() && wishes.dual_program)
        start_collecting(wishes.dual_program, true);
    else
        start_counting(module);
}

void autumn_gc_load_dual(uint32_t version, const void *module) {
    check_version(version, module);
    if (!collector_is_on() && !runs_counted()) settle_mode(module);
    check_window(version, module);
}
