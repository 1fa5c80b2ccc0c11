#include "check.h"

#include <pthread.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct {
    void *words[100];
} large, other;
static void *volatile copy;

static char *(*volatile find)(const char *, const char *) = strcasestr;

static char *find_last(const char *text, const char *part) {
    __attribute__((musttail)) return find(text, part);
}

int main(int count, char **arguments) {
    size_t size = strlen(arguments[0]) + 1;
    CHECK(pthread_mutex_lock(&mutex) == 0);
    copy = malloc(size);
    memcpy(copy, arguments[0], size);
    CHECK(find_last(copy, "PROGRAM") != NULL);
    memmove(other.words, arguments, count * sizeof *arguments);
    free(copy);
    copy = &other;
    large = other;
    copy = &large;
    CHECK(pthread_mutex_unlock(&mutex) == 0);
    printf("%s %.1f\n", (char *)large.words[1], 1.5);
}
