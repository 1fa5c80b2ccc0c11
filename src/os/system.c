#include "os/system.h"

#include "os/c_library.h"
#include "os/report.h"

#include <fcntl.h>
#include <link.h>
#include <linux/futex.h>
#include <linux/membarrier.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

void *system_map(size_t size, size_t alignment) {
    KEEP_ERRNO;
    char *mapped =
        mmap(NULL, size + alignment, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) return NULL;
    // Mappings grow downward. Keeping the top lets neighbours merge into one kernel region.
    size_t above = (uintptr_t)mapped % alignment;
    char *start = mapped + alignment - above;
    munmap(mapped, alignment - above);
    if (above) munmap(start + size, above);
    return start;
}

bool system_map_at(void *start, size_t size) {
    KEEP_ERRNO;
    // Without MAP_FIXED the kernel takes the address if it is free, and replaces nothing.
    void *mapped = mmap(start, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped != start && mapped != MAP_FAILED) munmap(mapped, size);
    return mapped == start;
}

bool system_refuses_address(void *start) {
    KEEP_ERRNO;
    void *mapped = mmap(start, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) return false;
    munmap(mapped, 1);
    return mapped != start;
}

void system_unmap(void *start, size_t size) {
    KEEP_ERRNO;
    munmap(start, size);
}

bool system_is_all_mapped(const void *start, const void *end) {
    KEEP_ERRNO;
    char *page = (char *)start - (uintptr_t)start % getpagesize();
    // The C library's msync is a cancellation point.
    return syscall(SYS_msync, page, (char *)end - page, MS_ASYNC) == 0;
}

// The kernel reads the word, to compare it with one that it hardly ever equals.
bool system_is_readable(const void *word) {
    KEEP_ERRNO;
    return syscall(SYS_futex, word, FUTEX_WAIT_PRIVATE, 0x5EED5EED, &(struct timespec){0}) == 0 ||
           errno != EFAULT;
}

void system_zero(void *start, size_t size) {
    KEEP_ERRNO;
    if (madvise(start, size, MADV_DONTNEED) != 0) memset(start, 0, size);
}

// Takes over the descriptor. The comparison catches a library that was replaced on disk.
static bool map_code_from(int file, size_t offset, void *place, const void *code, size_t size) {
    if (file < 0) return false;
    struct stat facts;
    bool mapped = fstat(file, &facts) == 0 && (size_t)facts.st_size >= offset + size &&
                  mmap(place, size, PROT_READ | PROT_EXEC, MAP_PRIVATE | MAP_FIXED, file,
                       (off_t)offset) != MAP_FAILED;
    close(file);
    return mapped && memcmp(place, code, size) == 0;
}

static int file_in_memory(const void *code, size_t size) {
    int file = memfd_create("autumn-trampolines", MFD_CLOEXEC);
    if (file < 0 || write(file, code, size) == (ssize_t)size) return file;
    close(file);
    return -1;
}

void *system_map_code_and_data(const void *code, size_t size) {
    KEEP_ERRNO;
    void *place = system_map(2 * size, size);
    ImagePlace image;
    if (!place) return NULL;
    // The library's own file comes first: a policy that let it load also lets it be mapped.
    if (system_find_image(code, &image) &&
        map_code_from(open(image.path, O_RDONLY | O_CLOEXEC), image.file_offset, place, code, size))
        return place;
    if (map_code_from(file_in_memory(code, size), 0, place, code, size)) return place;
    munmap(place, 2 * size);
    return NULL;
}

static bool has_fence;

// Registering takes microseconds while there is one thread, and milliseconds later.
AT_START(LAYER_OS) void register_for_fences(void) {
    KEEP_ERRNO;
    has_fence = syscall(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED, 0, 0) == 0;
}

bool system_has_fence(void) { return has_fence; }

void system_fence_all_threads(void) {
    if (syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED, 0, 0) != 0)
        fatal("the membarrier system call was allowed at start-up and now fails: %m");
}

static uint64_t read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

uint64_t system_milliseconds(void) { return read_clock(CLOCK_MONOTONIC_COARSE) / 1000000; }

uint64_t system_nanoseconds(void) { return read_clock(CLOCK_MONOTONIC); }

uint64_t system_thread_nanoseconds(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }

pthread_key_t system_thread_key(void (*at_thread_exit)(void *)) {
    pthread_key_t key;
    if (pthread_key_create(&key, at_thread_exit) != 0) fatal("no thread-specific key is left");
    return key;
}

// Not the kernel's AT_RANDOM bytes, which are the C library's secrets.
uint64_t system_random(void) { return hash_address(getauxval(AT_SYSINFO_EHDR)); }

unsigned system_core_count(void) {
    KEEP_ERRNO;
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

typedef struct {
    uintptr_t address;
    ImagePlace *place;
} ImageSearch;

static int search_image(struct dl_phdr_info *image, size_t size, void *context) {
    (void)size;
    const ImageSearch *search = context;
    for (size_t i = 0; i < image->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &image->dlpi_phdr[i];
        uintptr_t distance = search->address - image->dlpi_addr - segment->p_vaddr;
        if (segment->p_type != PT_LOAD || distance >= segment->p_memsz) continue;
        *search->place = (ImagePlace){loaded_image_path(image), segment->p_offset + distance,
                                      image->dlpi_addr, image->dlpi_phdr, image->dlpi_phnum};
        return true;
    }
    return false;
}

// dladdr would also search the image's symbols, one by one.
bool system_find_image(const void *address, ImagePlace *place) {
    return dl_iterate_phdr(search_image, &(ImageSearch){(uintptr_t)address, place});
}

static const char *executable_path(void) {
    static char *path;
    char *known = load_acquire(&path);
    if (known) return known;
    char *found = realpath("/proc/self/exe", NULL);
    if (!found) return program_invocation_name;
    if (compare_and_swap(&path, &known, found)) return found;
    free(found);
    return known;
}

const char *system_image_path(const void *address) {
    ImagePlace place;
    if (!system_find_image(address, &place)) return NULL;
    return place.path[0] ? place.path : executable_path();
}
