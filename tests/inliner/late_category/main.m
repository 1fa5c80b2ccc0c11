#include "check.h"
#include "subject.h"

#include <dlfcn.h>
#include <pthread.h>

@implementation Subject
- (int)answer {
    return 1;
}
@end

static _Atomic long turns;
static _Atomic bool is_loaded;

static void *load(void *path) {
    while (turns < 10000) usleep(100);
    CHECK(dlopen(path, RTLD_NOW) != NULL);
    is_loaded = true;
    return NULL;
}

int main(int count, char **arguments) {
    Subject *subject = [Subject new];
    CHECK([subject answer] == 1);
    pthread_t thread;
    CHECK(count == 2 && pthread_create(&thread, NULL, load, arguments[1]) == 0);
    for (bool is_last = false; !is_last; turns++) {
        is_last = is_loaded;
        CHECK([subject answer] == 2 || !is_last);
    }
    pthread_join(thread, NULL);
}
