// Uses the part that was linked in, or else the library named on the command line.
#import <Foundation/Foundation.h>

#include <dlfcn.h>
#include <stdio.h>

int use_part(void);

int main(int argument_count, char **arguments) {
#ifdef LINKED
    int (*use)(void) = use_part;
#else
    void *library = dlopen(arguments[1], RTLD_NOW);
    int (*use)(void) = library ? (int (*)(void))dlsym(library, "use_part") : NULL;
#endif
    if (use && [NSObject new] && use()) puts("used");
}
