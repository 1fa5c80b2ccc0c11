// A collection does not wait for a thread that blocks in a system call made by inline assembly.
#include "collect.h"

#include <pthread.h>
#include <sys/syscall.h>

static int ends[2];

static long read_directly(long file, void *buffer, long size) {
#ifdef __x86_64__
    long result = SYS_read;
    __asm__ volatile("syscall"
                     : "+a"(result)
                     : "D"(file), "S"(buffer), "d"(size)
                     : "rcx", "r11", "memory");
    return result;
#else
    register long result __asm__("x0") = file, length __asm__("x2") = size;
    register void *start __asm__("x1") = buffer;
    register long number __asm__("x8") = SYS_read;
    __asm__ volatile("svc 0" : "+r"(result) : "r"(start), "r"(length), "r"(number) : "memory");
    return result;
#endif
}

static void *wait_for_byte(void *unused) {
    void *sample = new_sample(1);
    char *buffer = autumn_gc_allocate_unscanned(1);
    CHECK(read_directly(ends[0], buffer, 1) == 1);
    overwrite_freed_memory();
    CHECK(*buffer == 'x' && is_intact(sample, 1));
    return unused;
}

int main(void) {
    alarm(60);
    pthread_t thread;
    CHECK(pipe(ends) == 0 && pthread_create(&thread, NULL, wait_for_byte, NULL) == 0);
    usleep(50 * 1000);
    collect_and_overwrite();
    CHECK(write(ends[1], "x", 1) == 1 && pthread_join(thread, NULL) == 0);
    return 0;
}
