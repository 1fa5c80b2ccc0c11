# A second class of one name is reported and ignored. In developer mode it takes the name over, and
# lends its methods to the first if their ivars agree.
# shellcheck source=../support/variants.sh
source "$(dirname "$0")/../support/variants.sh"

check() {
    library first "$sources/edited.m"
    library second "$sources/edited.m" -DEDITION=2
    library grown "$sources/edited.m" -DEDITION=3 -DEXTRA_IVAR
    program host "$sources/host.m"
    ./host
}

for_each_variant check
