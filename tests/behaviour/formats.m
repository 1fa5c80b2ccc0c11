// Formats agree with printf, add objects and UTF-16, and reach standard error through NSLog.
#include "support/behaviour.h"

#include <regex.h>

// The compiler does not check this one's format.
static NSString *format(NSString *text, ...) {
    va_list arguments;
    va_start(arguments, text);
    NSString *result = AUTO([[NSString alloc] initWithFormat:text arguments:arguments]);
    va_end(arguments);
    return result;
}

#define AS_PRINTF(text, ...)                                                                       \
    do {                                                                                           \
        char expected[2048];                                                                       \
        snprintf(expected, sizeof expected, text, __VA_ARGS__);                                    \
        SAME([NSString stringWithFormat:@text, __VA_ARGS__], @(expected));                         \
    } while (0)

static void check_integers(void) {
    AS_PRINTF("%d %i %u %x %X %o %c %%", INT_MIN, 0, UINT_MAX, 0xbeef, 0xbeef, 8, 'z');
    AS_PRINTF("[%5d][%-5d][%05d][%+d][% d][%.3d][%8.3d][%.0d]", 42, 42, -42, 42, 42, 7, -7, 0);
    AS_PRINTF("%#x %#X %#o %#x %#010x", 255, 255, 8, 0, 255);
    AS_PRINTF("%hd %hu %ld %lu", (short)-2, (unsigned short)65535, LONG_MIN, ULONG_MAX);
    AS_PRINTF("%lld %llx %zu %td %jd", LLONG_MIN, ULLONG_MAX, SIZE_MAX, PTRDIFF_MIN, INTMAX_MAX);
#ifndef GNUSTEP
    // String Programming Guide, String Format Specifiers: formats follow POSIX printf, which has
    // hh, and q marks a long long.
    SAME(format(@"%hhu %hd %qd", 257, 65537, -5000000000LL), @"1 1 -5000000000");
    SAME(format(@"%hhd", 255), @"-1");
#endif
    AS_PRINTF("[%*d][%*d][%.*d][%*.*d]", 5, 1, -5, 2, 3, 4, 6, 3, 5);
    // By that page too, a field is as wide as printf makes it.
    COCOA_ONLY(AS_PRINTF("%1500d|", 1));
    SAME(format(@"%p", (void *)0xabc0), @"0xabc0");
    // By that page too, a pointer is in hexadecimal after 0x, with no exception for NULL.
    COCOA_ONLY(SAME(format(@"%p", NULL), @"0x0"));
}

static void check_floats(void) {
    AS_PRINTF("%f %.0f %.2f %10.3f %-10.1f| %+f %08.2f", 1.5, 2.5, 2.675, -1.0, 1.25, 0.0, -3.5);
    AS_PRINTF("%e %E %g %g %G %#g %.17g", 12345.678, 1e-7, 1e5, 1e6, 1e-10, 1.0, 0.1);
    AS_PRINTF("%f %f %g %a", INFINITY, NAN, -0.0, 1.5);
#ifndef GNUSTEP
    // String Programming Guide, String Format Specifiers: formats follow POSIX printf, which gives
    // every digit, and L marks a long double.
    AS_PRINTF("%f", DBL_MAX);
    AS_PRINTF("%.*f %Lf %d", 3, 1.0 / 3, 2.5L, 7);
#endif
    AS_PRINTF("%g %d %g %d %g %d %g %d %g %d %g %d %g %g %g %g", 1., 1, 2., 2, 3., 3, 4., 4, 5., 5,
              6., 6, 7., 8., 9., 10.);
}

static void check_text(void) {
    AS_PRINTF("[%s][%6s][%-6s][%.2s][%.*s][%3c]", "abc", "abc", "abc", "abc", 1, "abc", 'x');
    SAME(format(@"%@ %@ %@ %@", @"é😀", @12, item(3), nil), @"é😀 12 item3 (null)");
    SAME(format(@"%@", [Item class]), @"Item");
    SAME(format(@"%s", NULL), @"(null)");
    SAME(format(@"→%d←", 1), @"→1←");
    SAME(format(@""), @"");
    SAME(format(@"%@", @"100%d"), @"100%d");
    const unichar wide[] = {'a', 0x2192, 0xD83D, 0xDE00, 0};
    SAME(format(@"%C%C", (unichar)0x2192, (unichar)'b'), @"→b");
    SAME(format(@"[%S]", wide), @"[a→😀]");
    const char unterminated[2] = {'a', 'b'};
    SAME(format(@"%.2s", unterminated), @"ab");
}

static void check_positions(void) {
    SAME(format(@"%2$@ %1$@", @"a", @"b"), @"b a");
    SAME(format(@"%3$s %1$.1f %2$ld %1$.2f", 1.5, 7L, "x"), @"x 1.5 7 1.50");
    SAME(format(@"[%2$*1$d]", 4, 7), @"[   7]");
}

static void log_list(NSString *text, ...) {
    va_list arguments;
    va_start(arguments, text);
    NSLogv(text, arguments);
    va_end(arguments);
}

static void check_logging(void) {
    FILE *file = tmpfile();
    int errors = dup(STDERR_FILENO);
    CHECK(file && errors >= 0 && dup2(fileno(file), STDERR_FILENO) >= 0);
    NSLog(@"first %@ %d", @"word", 1);
    log_list(@"second %s\n", "line");
    CHECK(dup2(errors, STDERR_FILENO) >= 0);
    char text[512] = "";
    CHECK(pread(fileno(file), text, sizeof text - 1, 0) > 0);
    fclose(file);
#define HEAD "[0-9]{4}-[0-9]{2}-[0-9]{2} [0-9:]{8}\\.[0-9]+ [^[\n]+\\[[0-9]+:[0-9a-fx]+\\] "
    regex_t lines;
    CHECK(!regcomp(&lines, "^" HEAD "first word 1\n" HEAD "second line\n$", REG_EXTENDED));
    EXPECT(regexec(&lines, text, 0, NULL, 0) == 0);
    regfree(&lines);
    EXPECT(strstr(text, [format(@" %s[%d:", program_invocation_short_name, getpid()) UTF8String]));
}

int main(void) {
    RUN(check_integers);
    RUN(check_floats);
    RUN(check_text);
    RUN(check_positions);
    RUN(check_logging);
    return failures;
}
