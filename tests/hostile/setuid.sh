# An ordinary program reads every switch that the source names, and a setuid program reads none.
# shellcheck shell=bash
source "$(dirname "$0")/support/script.sh"

cp -P "$AUTUMN_PREFIX"/lib/lib{objc,autumn-core}.so* .
nm --dynamic --undefined-only ./lib*.so >imports
if grep -E ' (getenv|_*environ)(@|$)' imports; then fail "a library reads the environment unsafely"; fi

# A name is given to a function that reads it, or else to a macro.
grep -rhozP '(switch_\w+|getenv)\(\s*"\K\w+|"\K(AUTUMN|AUTO|OBJC)_\w+(?=")' "$checkout/src" |
    tr '\0' '\n' | sort -u >switches
mapfile -t settings < <(sed 's/$/=1/; s/OBJC_DISABLE_GC=1/OBJC_DISABLE_GC=NO/' switches)
# For the switches that name a folder.
mkdir 1
echo max >1/memory.max

flags=(-D_GNU_SOURCE "-I$support" "$fixtures/watched_switches.c" -L. "-Wl,-rpath,$scratch"
    '-Wl,--no-as-needed' -lautumn-core -lobjc)
autumn-cc -o counted "${flags[@]}"
autumn-cc --gc -o collected "${flags[@]}"
read_by() { for program; do env -i "${settings[@]}" "$program"; done | sort -u; }

read_by "${workloads[@]}" 2>/dev/null | grep -vx '(ordinary)' | diff switches -

[ "$(id -u)" -eq 0 ] || skip "only root can give a program to another user"
chown -R nobody .
chmod u+s "${workloads[@]}"
[ "$(env -i ./counted)" = '(setuid)' ] || skip "the setuid bit has no effect here"
prints '(setuid)' read_by "${workloads[@]}"
