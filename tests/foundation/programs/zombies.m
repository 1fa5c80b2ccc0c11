// A zombie changes class and is never disposed of, so its memory must stay its own.
#include "tracked.h"
#include <objc/objc-arc.h>

static id zombie;

static void message_the_zombie(void) { [zombie description]; }

int main(int argc, char **argv) {
    // Foundation reads these before main.
    if (!getenv("NSZombieEnabled")) {
        setenv("NSZombieEnabled", "YES", 1);
        setenv("CRASH_ON_ZOMBIE", "YES", 1);
        CHECK(execv(argv[0], argv) == 0);
    }
    @autoreleasepool {
        zombie = [Tracked new];
        id weak = nil;
        objc_storeWeak(&weak, zombie);
        [zombie release];
        CHECK(deallocations == 1 && objc_loadWeak(&weak) == nil);
        for (int i = 0; i < 10000; i++) CHECK([[Tracked new] autorelease] != zombie);
        CHECK_TEXT(object_getClassName(zombie), "NSZombie");

        Outcome outcome = run_in_child(message_the_zombie);
        CHECK(strstr(outcome.errors, "[Tracked description]: message sent to deallocated") != NULL);
        CHECK(WIFSIGNALED(outcome.status) && WTERMSIG(outcome.status) == SIGABRT);
    }
}
