// Where a sandbox denies membarrier from the start, objects have no bias and counts stay exact.
#include "seccomp.h"
#include "threading.h"

#import <Foundation/Foundation.h>
#include <objc/objc-arc.h>

static void restart_without_membarrier(char *program) {
    deny_system_call(SYS_membarrier);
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
