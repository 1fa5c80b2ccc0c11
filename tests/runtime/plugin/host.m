#import "host.h"
#include "../support/copies.h"
#include "events.h"
#include <dlfcn.h>
#include <objc/hooks.h>

@implementation Host
+ (void)note:(const char *)event {
    note(event);
}
- (int)value {
    return 1;
}
@end

static int reported_classes, reported_categories;

static void count_loaded(Class cls, Category category) {
    CHECK([cls class] == objc_lookUpClass(category ? "Host" : "Plugin"));
    ++*(category ? &reported_categories : &reported_classes);
}

static objc_hook_getImageName previous_hook;

static BOOL name_image(Class cls, const char **name) {
    if (cls != [Host class]) return previous_hook(cls, name);
    *name = "hooked";
    return YES;
}

static void check_images(Class plugin, void *handle, const char *path) {
    CHECK_TEXT(class_getImageName(plugin), path);
    CHECK(strstr(class_getImageName([Host class]), "host") != NULL);
    unsigned count;
    const char **names = objc_copyImageNames(&count);
    CHECK(!names[count] && TIMES_LISTED(names, , path) == 1);
    free(names);
    names = objc_copyClassNamesForImage(path, &count);
    CHECK(count == 1 && TIMES_LISTED(names, , "Plugin") == 1);
    free(names);
    CHECK(!objc_copyClassNamesForImage("absent", &count) && count == 0);
    objc_enumerateClasses(handle, NULL, NULL, Nil, ^(Class cls, BOOL *stop) {
        note(class_getName(cls));
    });
    CHECK(events_were("Plugin"));

    objc_setHook_getImageName(name_image, &previous_hook);
    CHECK_TEXT(class_getImageName([Host class]), "hooked");
    CHECK_TEXT(class_getImageName(plugin), path);
}

int main(int count, char **arguments) {
    Host *host = [Host new];
    CHECK([host value] == 1 && !objc_getClass("Plugin"));
    _objc_load_callback = count_loaded;
    void *handle = dlopen(arguments[1], RTLD_NOW);
    CHECK(handle && events_were("load") && reported_classes == 1 && reported_categories == 1);

    Class plugin = objc_getClass("Plugin");
    CHECK([host value] == 2 && [(Host *)[plugin new] value] == 20);
    check_images(plugin, handle, arguments[1]);
}
