#include "smalltalk/selectors.h"

#include "common/text.h"

// clang-format off
static const char *const OPERATORS[][2] = {
    {"+", "plus:"}, {"-", "sub:"}, {"*", "mul:"}, {"/", "div:"}, {"//", "floorDiv:"}, {"\\\\", "mod:"},
    {"<", "isLessThan:"}, {"<=", "isLessThanOrEqualTo:"},
    {">", "isGreaterThan:"}, {">=", "isGreaterThanOrEqualTo:"},
    {"=", "isEqual:"}, {"~=", "isNotEqualTo:"}, {"==", "isIdenticalTo:"}, {"~~", "isNotIdenticalTo:"},
    {"<<", "shiftLeft:"}, {">>", "shiftRight:"}, {"&", "logicalAnd:"}, {"|", "logicalOr:"},
    {",", "concat:"}, {"@", "pointWith:"}};

static const char LETTERS[] = "+-*/\\<>=~&|,@%?!";
static const char *const LETTER_NAMES[] = {
    "Plus", "Minus", "Star", "Slash", "Backslash", "Less", "Greater", "Equals", "Tilde",
    "Ampersand", "Bar", "Comma", "At", "Percent", "Question", "Bang"};

// clang-format on

bool is_operator_letter(char letter) { return letter && strchr(LETTERS, letter); }

const char *selector_for_operator(const char *spelling) {
    for (size_t i = 0; i < sizeof OPERATORS / sizeof *OPERATORS; i++)
        if (text_equals(spelling, OPERATORS[i][0])) return OPERATORS[i][1];
    char *name = text_format("operator%*s", (int)(strlen(spelling) * strlen("Backslash:")), "");
    char *end = name + strlen("operator");
    for (; *spelling; spelling++)
        end = stpcpy(end, LETTER_NAMES[strchr(LETTERS, *spelling) - LETTERS]);
    memcpy(end, ":", sizeof ":");
    return name;
}
