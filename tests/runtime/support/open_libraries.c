// Loads each library that the command line names.
#include <dlfcn.h>
#include <stdio.h>

int main(int count, char **arguments) {
    for (int i = 1; i < count; i++) {
        if (dlopen(arguments[i], RTLD_LAZY)) continue;
        fprintf(stderr, "%s\n", dlerror());
        return 1;
    }
}
