// Opens the libraries that it is given. Once it has a Foundation, any further class is reported.
#include "check.h"

#include <dlfcn.h>
#include <objc/runtime.h>

#include <objc/hooks.h>

static void report_class(Class cls, struct objc_category *category) {
    fprintf(stderr, "%s was registered\n", class_getName(cls));
}

int main(int count, char **arguments) {
    for (int i = 1; i < count; i++) {
        if (objc_lookUpClass("NSObject")) _objc_load_callback = report_class;
        CHECK(dlopen(arguments[i], RTLD_NOW | RTLD_GLOBAL) != NULL);
    }
}
