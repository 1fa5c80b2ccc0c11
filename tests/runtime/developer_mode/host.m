#include "../support/send.h"
#include "check.h"
#import <Foundation/Foundation.h>
#include <dlfcn.h>
#include <objc/developer.h>

static id veteran;

static id load_and_make(const char *path) {
    CHECK(dlopen(path, RTLD_NOW) != NULL);
    return [objc_getClass("Edited") new];
}

static long edition_of(id object) { return send_long(object, @selector(edition)); }

static void reload_as_user(void) {
    CHECK(edition_of(load_and_make("./libsecond.so")) == 1 && edition_of(veteran) == 1);
}

int main(void) {
    veteran = load_and_make("./libfirst.so");
    CHECK(edition_of(veteran) == 1 && send_long(veteran, @selector(next)) == 1);
    check_warns(reload_as_user, "Edited");

    objc_setDeveloperMode_np(objc_developer_mode_developer);
    CHECK(edition_of(load_and_make("./libsecond.so")) == 2);
    CHECK(edition_of(veteran) == 2 && send_long(veteran, @selector(next)) == 2);
    CHECK(edition_of(load_and_make("./libgrown.so")) == 3 && edition_of(veteran) == 2);
}
