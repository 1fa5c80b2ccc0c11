// Where a sandbox denies membarrier from the start, objects have no bias and counts stay exact.
#include "threading.h"

#import <Foundation/Foundation.h>
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <objc/objc-arc.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

static void restart_without_membarrier(char *program) {
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_membarrier, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    CHECK(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
    CHECK(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0);
    CHECK(execl(program, program, "restarted", NULL) == 0);
}

static void *lock_and_release(void *object) {
    @synchronized((id)object) {
        CHECK([(id)object retainCount] == 2);
    }
    [(id)object release];
    return NULL;
}

int main(int count, char **arguments) {
    if (count == 1) restart_without_membarrier(arguments[0]);
    CHECK(syscall(SYS_membarrier, 0, 0, 0) == -1);
    id object = [[NSObject new] retain], weak;
    objc_initWeak(&weak, object);
    join_thread(start_thread(lock_and_release, object));
    CHECK([object retainCount] == 1);
    [object release];
    CHECK(objc_loadWeakRetained(&weak) == nil);
}
