# String literals are objects of the class that -fconstant-string-class names, from +load onwards,
# and counting never frees one. Short ones are tagged pointers.
# shellcheck source=../support/variants.sh
source "$(dirname "$0")/../support/variants.sh"

core=("${runtime[@]}")

check() {
    library text "$sources/text.m" -fconstant-string-class=Text
    program user "$sources/user.m" -fconstant-string-class=Text -ltext
    ./user
}

for_each_variant check
