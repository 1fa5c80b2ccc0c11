// The surroundings of `autumn` in a fuzz target. The linker wraps each of these functions.
#include "autumn/heap/command.h"
#include "autumn/leaks/command.h"
#include "target.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

int real_open(const char *path, int flags) __asm__("__real_open");
int open_own_file(const char *path, int flags) __asm__("__wrap_open");
void *map_in_heap(void *place, size_t size, int access, int flags, int file) __asm__("__wrap_mmap");
int unmap_from_heap(void *start) __asm__("__wrap_munmap");
FILE *open_nowhere(void) __asm__("__wrap_output_open");
void close_output(FILE *file) __asm__("__wrap_output_finish");
void close_picture(FILE *dot) __asm__("__wrap_graphviz_render");

static const char *snapshot;

// The paths in a mutated snapshot could name anything.
int open_own_file(const char *path, int flags) {
    return path == snapshot ? real_open(path, flags) : (errno = ENOENT, -1);
}

// AddressSanitizer knows no bounds in a mapping.
void *map_in_heap(void *place, size_t size, int access, int flags, int file) {
    (void)place, (void)access;
    void *memory = calloc(size, 1);
    REQUIRE(flags & MAP_ANONYMOUS || pread(file, memory, size, 0) == (ssize_t)size);
    return memory;
}

int unmap_from_heap(void *start) { return free(start), 0; }

FILE *open_nowhere(void) { return fopen("/dev/null", "w"); }

void close_output(FILE *file) { fclose(file); }

void close_picture(FILE *dot) { fclose(dot); }

// The snapshot is the first operand. Like the commands, this frees nothing, but it closes files.
void run_command(const void *words) {
    static int first_spare_file;
    if (!first_spare_file) first_spare_file = dup(STDIN_FILENO);
    close_range(first_spare_file, ~0U, 0);
    const char *const *items = words;
    bool is_leaks = strcmp(items[0], "leaks") == 0;
    snapshot = items[1];
    optind = 0;
    is_leaks ? LEAKS_COMMAND.run(items + 1) : HEAP_COMMAND.run(items);
}
