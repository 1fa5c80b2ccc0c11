#include "part.h"

int main(int count, char **arguments) {
    find_part(count, arguments)->check_alone(expects_collector(arguments));
    puts(arguments[1]);
}
