#include "common/arguments.h"

#include "common/fail.h"

#include <stdlib.h>
#include <unistd.h>

void arguments_append(Arguments *arguments, const char *const *items) {
    for (; items && *items; items++) {
        if (arguments->count + 1 >= arguments->capacity) {
            arguments->capacity = 2 * arguments->capacity + 16;
            arguments->items =
                allocated(reallocarray(arguments->items, arguments->capacity, sizeof(char *)));
        }
        arguments->items[arguments->count++] = *items;
        arguments->items[arguments->count] = NULL;
    }
}

void arguments_execute(const Arguments *command) {
    execvp(command->items[0], (char *const *)command->items);
}
