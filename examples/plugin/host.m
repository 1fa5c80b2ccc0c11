// Passes a log through a plug-in. The same plug-in serves the counted host and the collected one.
//
//     autumn-cc --dual -shared -fPIC examples/plugin/plugin.m -framework Foundation -o redact.so
//     autumn run -fobjc-arc examples/plugin/host.m -- ./redact.so
//     autumn run --gc examples/plugin/host.m -- ./redact.so
#import "filter.h"

#include <dlfcn.h>
#include <objc/objc-auto.h>
#include <stdio.h>

static Class loadFilterClass(const char *path) {
    void *plugin = dlopen(path, RTLD_NOW);
    __typeof__(FilterClass) *entry = plugin ? dlsym(plugin, "FilterClass") : NULL;
    if (!entry) {
        fprintf(stderr, "host: %s\n", dlerror());
        return Nil;
    }
    Class filterClass = entry();
    if ([filterClass conformsToProtocol:@protocol(Filter)]) return filterClass;
    fprintf(stderr, "host: %s has no filter\n", path);
    return Nil;
}

__attribute__((noinline)) static void printLog(Class filterClass) {
    NSArray<NSString *> *log = @[
        @"ada@example.org signed in",
        @"ada@example.org invited grace@example.com to a project",
        @"Grace@Example.com accepted",
    ];
    id<Filter> filter = [filterClass new];
    printf("Filters open: %d\n", [filterClass openCount]);
    for (NSString *line in log) printf("  %s\n", [filter filterLine:line].UTF8String);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: host PLUGIN\n", stderr);
        return 2;
    }
    Class filterClass = loadFilterClass(argv[1]);
    if (!filterClass) return 1;

    NSGarbageCollector *collector = [NSGarbageCollector defaultCollector];
    printf("The host is %s.\n", collector ? "collected" : "counted");
    @autoreleasepool {
        printLog(filterClass);
    }
    // Counting has closed the filter already, and ignores these two.
    objc_clear_stack(0);
    [collector collectExhaustively];
    printf("Filters open: %d\n", [filterClass openCount]);
    return 0;
}
