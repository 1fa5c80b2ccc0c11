// Block IMPs work in a process that may not make writable memory executable, and no mapping is
// ever both.
#include "check.h"
#include "support/send.h"
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define SKIP_IF(test, value, if_so, if_not) BPF_JUMP(BPF_JMP | (test) | BPF_K, value, if_so, if_not)

// As SELinux does without execmem: only a file's pages, mapped unwritable, may be executed.
static void forbid_executable_memory(void) {
    struct sock_filter rules[] = {
        LOAD(args[2]),
        SKIP_IF(BPF_JSET, PROT_EXEC, 0, 8),
        LOAD(nr),
        SKIP_IF(BPF_JEQ, SYS_mprotect, 5, 0),
        SKIP_IF(BPF_JEQ, SYS_mmap, 0, 5),
        LOAD(args[2]),
        SKIP_IF(BPF_JSET, PROT_WRITE, 2, 0),
        LOAD(args[3]),
        SKIP_IF(BPF_JSET, MAP_ANONYMOUS, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    CHECK(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
    CHECK(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0);

    void *page = mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(page != MAP_FAILED && mprotect(page, 1, PROT_READ | PROT_EXEC) != 0);
}

static void check_no_mapping_is_writable_and_executable(void) {
    FILE *maps = fopen("/proc/self/maps", "r");
    CHECK(maps != NULL);
    int count = 0;
    for (char access[5]; fscanf(maps, "%*s %4s%*[^\n]", access) == 1; count++)
        CHECK(access[1] != 'w' || access[2] != 'x');
    CHECK(count > 0);
    fclose(maps);
}

int main(void) {
    enum { COUNT = 10000 };
    static IMP imps[COUNT];
    forbid_executable_memory();
    for (long i = 0; i < COUNT; i++)
        imps[i] = imp_implementationWithBlock(^(id self) {
            return i;
        });
    check_no_mapping_is_writable_and_executable();
    for (long i = 0; i < COUNT; i++)
        CHECK(AS(long, imps[i])(nil, NULL) == i && imp_removeBlock(imps[i]));
}
