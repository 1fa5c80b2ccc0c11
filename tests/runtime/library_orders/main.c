#include "../support/send.h"
#include "events.h"
#include <dlfcn.h>

void note_load(const char *name) { note(name); }

int main(int count, char **arguments) {
    void *protocol_library = RTLD_DEFAULT;
    for (int i = 1; i < count; i++) {
        void *library = dlopen(arguments[i], RTLD_NOW | RTLD_LOCAL);
        CHECK(library != NULL);
        if (strstr(arguments[i], "protocol")) protocol_library = library;
    }
    CHECK(events_were("class category"));

    Protocol *titled = ((Protocol * (*)(void)) dlsym(protocol_library, "titled_protocol"))();
    Protocol *named = objc_getProtocol("Named");
    Class book = objc_getClass("Book");
    CHECK(titled == objc_getProtocol("Titled") &&
          object_getClass((id)titled) == objc_getClass("Protocol"));
    CHECK(class_conformsToProtocol(book, titled) && class_conformsToProtocol(book, named));
    CHECK(protocol_conformsToProtocol(titled, named) &&
          !protocol_conformsToProtocol(named, titled));
    CHECK_TEXT(protocol_getMethodDescription(titled, sel_getUid("name"), YES, YES).types,
               "i16@0:8");
    CHECK(AS(int, objc_msgSend)(class_createInstance(book, 0), sel_getUid("title")) == 2);
}
