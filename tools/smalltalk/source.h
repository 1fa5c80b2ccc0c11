// Source files, and errors that point into them.
#ifndef AUTUMN_SMALLTALK_SOURCE_H
#define AUTUMN_SMALLTALK_SOURCE_H

typedef struct {
    const char *path;
    const char *text; // Without its byte order mark.
} Source;

typedef struct {
    const Source *source;
    const char *at;
    unsigned line;
} Place;

// Fails unless the file is UTF-8 text.
const Source *source_read(const char *path);

// Prints the place, the message and the line. Translation goes on, to find further errors.
__attribute__((format(printf, 2, 3))) void error_at(Place place, const char *format, ...);
__attribute__((format(printf, 2, 3))) _Noreturn void fail_at(Place place, const char *format, ...);
__attribute__((format(printf, 2, 3))) void warn_at(Place place, const char *format, ...);
void fail_if_errors(void);

#endif
