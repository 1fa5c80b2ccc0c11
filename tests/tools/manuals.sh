# Each command has --help, --version and an installed manual page that says all that the help does.
# shellcheck shell=bash
source "$(dirname "$0")/../support/tools.sh"

install_in prefix
version=$(autumn --version)
words() { tr -s '[:space:]' '\n' | grep -vx -e usage: -e SYNOPSIS -e DESCRIPTION; }

# check PAGE COMMAND...
check() {
    local page=prefix/share/man/man1/$1.1
    shift
    mentions "${version#autumn }" "$@" --version
    prints '' mandoc -T lint -W warning "$page"
    prints "$("$@" --help | words)" words < <(mandoc -T ascii -O width=500 "$page" |
        sed 's/.\x08//g' | sed -n '/^SYNOPSIS/,/^SEE ALSO/p' | sed '$d')
}

for program in prefix/bin/*; do check "${program##*/}" "$program"; done
mapfile -t commands < <(autumn --help | sed -En 's/^  ([a-z]+)  .*/\1/p')
[ ${#commands[@]} -ge 3 ] || fail "the commands of autumn were not found"
for command in "${commands[@]}"; do check "autumn-$command" autumn "$command"; done

# Text that means something to roff stays text.
# shellcheck disable=SC2016 # The mock expands it.
mock autumn 'test "$1" = --version && echo "autumn 1" || cat help'
cat >help <<'END'
usage: autumn FILE
Does it.
.so /absent
'quoted' \fB and \n
END
ln -s autumn mocks/autumn-cc
ln -s autumn mocks/autumn-c++
"$checkout/scripts/write-manuals" mocks pages 2020-01-01
mentions "Does it.  .so /absent 'quoted' \\fB and \\n" mandoc -T ascii pages/autumn.1
