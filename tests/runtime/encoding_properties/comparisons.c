// Which method encodings the runtime takes as equal, and which as callable in the same way.
#include "check.h"
#include "runtime/encoding.h"

#include <sys/mman.h>

typedef enum { DIFFERENT, SAME_CONVENTION, EQUAL } Likeness;

static Likeness compare(const char *first, const char *second) {
    bool are_equal = encodings_equal(first, second);
    bool share = encodings_share_convention(first, second);
    CHECK(are_equal == encodings_equal(second, first));
    CHECK(share == encodings_share_convention(second, first));
    CHECK(share || !are_equal);
    return are_equal ? EQUAL : share ? SAME_CONVENTION : DIFFERENT;
}

// Each damaged text ends at an unreadable page, so that reading past it faults.
static void check_damaged_encodings_are_survived(void) {
    static const char sound[] =
        "Vv64@0:816{A<'}', B{\"=\"}>=\"a\"@\"T\"\"b\"b64i3}32@?<v@?[2jf]>48^![8,8f]56";
    static const char codes[] = "{}()[]<>\"'\\=@?^!bjAi019, ";
    size_t page = sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(pages != MAP_FAILED && mprotect(pages + page, page, PROT_NONE) == 0);
    srandom(1);
    for (long round = 0; round < scaled(20000, 1000000); round++) {
        size_t length = 1 + random() % strlen(sound);
        char *text = memcpy(pages + page - 1 - length, sound, length);
        for (long edits = random() % 4; edits > 0; edits--)
            text[random() % length] = codes[random() % strlen(codes)];
        compare(text, sound);
        CHECK(compare(text, text) == EQUAL);
        CHECK(encoding_return_kind(text) <= RETURNS_COMPLEX_LONG_DOUBLE);
    }
}

static void check_what_depends_on_the_processor(void) {
#ifdef __x86_64__
    CHECK(compare("{?=dddd}@:", "{?=[4q]}@:") == SAME_CONVENTION);
    CHECK(compare("{?=dq}@:", "{?=qd}@:") == DIFFERENT);
    CHECK(compare("jD@:", "{?=DD}@:") == DIFFERENT);
    CHECK(encoding_return_kind("rD16@0:8") == RETURNS_LONG_DOUBLE);
    CHECK(encoding_return_kind("jD16@0:8") == RETURNS_COMPLEX_LONG_DOUBLE);
    CHECK(encoding_return_kind("{?=jD}16@0:8") == RETURNS_IN_MEMORY);
#else
    CHECK(compare("{?=dddd}@:", "{?=[4q]}@:") == DIFFERENT);
    CHECK(compare("{?=ff}@:", "d@:") == DIFFERENT);
    CHECK(compare("v@:t", "v@:{?=qq}") == DIFFERENT);
    CHECK(compare("{?=dq}@:", "{?=qd}@:") == SAME_CONVENTION);
    CHECK(compare("jD@:", "{?=DD}@:") == SAME_CONVENTION);
    CHECK(encoding_return_kind("{?=[2jD]}16@0:8") == RETURNS_IN_REGISTERS);
    CHECK(encoding_return_kind("{?=![16,16f]![16,16i]}16@0:8") == RETURNS_IN_REGISTERS);
    CHECK(encoding_return_kind("{?=[5f]}16@0:8") == RETURNS_IN_MEMORY);
    CHECK(encoding_return_kind("{?=dd![8,8f]}16@0:8") == RETURNS_IN_MEMORY);
#endif
}

int main(void) {
    CHECK(compare("Vv24@0:8rn^i16", "v@:^i") == EQUAL);
    CHECK(compare("@\"Text\"24@0:8@?<v@?i>16", "@24@0:8@?16") == EQUAL);
    CHECK(compare("{P=\"x\"i}@:^{Node=}", "{P=i}@:^{Node=i^{Node}}") == EQUAL);

    CHECK(compare("v@:i", "v@:I") == SAME_CONVENTION);
    CHECK(compare("@@:^v", "Q@:*") == SAME_CONVENTION);
    CHECK(compare("v@:[4i]", "v@:^i") == SAME_CONVENTION);
    CHECK(compare("v@:^{A=i}", "v@:^{B=i}") == SAME_CONVENTION);
    CHECK(compare("{Point=dd}@:", "jd@:") == SAME_CONVENTION);
    CHECK(compare("{?=if}@:", "q@:") == SAME_CONVENTION);
    CHECK(compare("{?=ddddd}@:", "{?=[5q]}@:") == SAME_CONVENTION);
    CHECK(compare("v32@0:816", "v@:![16,16f]") == SAME_CONVENTION);
    CHECK(compare(NULL, "v@:") == SAME_CONVENTION);
    CHECK(compare("d@:{Broken=", "i@:") == SAME_CONVENTION);

    CHECK(compare("v@:i", "v@:q") == DIFFERENT);
    CHECK(compare("v@:i", "v@:f") == DIFFERENT);
    CHECK(compare("v@:i", "v@:") == DIFFERENT);
    CHECK(compare("v@:", "@@:") == DIFFERENT);
    CHECK(compare("{?=qqq}@:", "{?=qqqq}@:") == DIFFERENT);
    CHECK(compare("D@:", "t@:") == DIFFERENT);
    CHECK(compare("v@:![16,16d]", "v@:{?=dd}") == DIFFERENT);

    CHECK(encoding_return_kind(NULL) == RETURNS_IN_REGISTERS);
    CHECK(encoding_return_kind("{?=qqq") == RETURNS_IN_REGISTERS);
    CHECK(encoding_return_kind("16@0:8") == RETURNS_IN_REGISTERS);
    check_what_depends_on_the_processor();
    check_damaged_encodings_are_survived();
}
