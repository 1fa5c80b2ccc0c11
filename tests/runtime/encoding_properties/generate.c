// Prints random structs and unions, each made of scalars and earlier ones, and checks for them.
#include "check.h"

static const char *const scalars[] = {
    "char",           "short",           "int",           "long",   "float",
    "float",          "double",          "long double",   "void *", "__int128",
    "_Complex float", "_Complex double", "_Atomic(short)"};

static int below(int bound) { return (int)(random() % bound); }

// Returns whether the member has an address.
static bool print_member(int record, int member) {
    int kind = below(10);
    if (kind == 0) {
        int width = 1 + below(32);
        printf(" %s m%d : %d;", width <= 8 ? "char" : below(2) ? "int" : "long", member, width);
        return false;
    }
    if (kind <= 2 && record > 0)
        printf(" T%d", below(record));
    else
        printf(" %s", scalars[below(sizeof scalars / sizeof *scalars)]);
    printf(" m%d", member);
    if (below(6) == 0) printf("[%d]", 1 + below(3));
    printf(";");
    return true;
}

int main(void) {
    srandom(1);
    for (int record = 0; record < scaled(400, 4000); record++) {
        bool has_address[4];
        int count = 1 + below(4);
        printf("typedef %s {", below(4) ? "struct" : "union");
        for (int member = 0; member < count; member++)
            has_address[member] = print_member(record, member);
        printf(" } T%d; CHECK_TYPE(T%d);", record, record);
        for (int member = 0; member < count; member++)
            printf(has_address[member] ? " CHECK_MEMBER(T%d, m%d);" : " SKIP_MEMBER(T%d, m%d);",
                   record, member);
        printf("\n");
    }
}
