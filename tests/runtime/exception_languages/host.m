// Throws before any C++ library is there, and then loads one privately while still in the handler.
#include "check.h"
#import <Foundation/Foundation.h>
#include <dlfcn.h>

int main(int count, char **arguments) {
    CHECK(!dlsym(RTLD_DEFAULT, "__cxa_throw"));
    id object = [NSObject new];
    void *plugin = NULL;
    @try {
        @throw object;
    } @catch (id caught) {
        plugin = dlopen(arguments[1], RTLD_NOW | RTLD_LOCAL);
    }
    if (!plugin) fprintf(stderr, "%s\n", dlerror());
    CHECK(plugin && [object retainCount] == 1);
    ((void (*)(void))dlsym(plugin, "check_every_ordering"))();
}
