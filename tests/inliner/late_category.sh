# A category that is loaded while another thread is in a loop replaces the method there.
# shellcheck source=../support/tools.sh
source "$(dirname "$0")/../support/tools.sh"

sources=$here/late_category
for flags in '-O0' '-O2' '-O2 --inline=all' '-O2 --gc'; do
    read -ra flags <<<"$flags"
    autumn-cc "${flags[@]}" -w -shared -fPIC "$sources/category.m" -o category.so
    autumn-cc "${flags[@]}" "-I$support" -rdynamic "$sources/main.m" -framework Foundation -o main
    ./main "$scratch/category.so" || fail "${flags[*]}"
done
