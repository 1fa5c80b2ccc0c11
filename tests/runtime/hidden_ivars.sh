# Using another library's @private or @package ivar fails when the executable is linked or the
# library that uses it is loaded.
# shellcheck source=../support/variants.sh
source "$(dirname "$0")/../support/variants.sh"

check() {
    program host "$here/support/open_libraries.c" -Wl,--no-as-needed
    library owner "$sources/owner.m"
    program user "$sources/user.m" -lowner
    library user "$sources/user.m" -lowner
    ./user
    ./host ./libuser.so

    local symbol=__objc_ivar_offset_Owner.secret
    for access in @private @package; do
        library owner "$sources/owner.m" -DACCESS=$access
        fails_with $symbol ./user
        fails_with $symbol ./host ./libuser.so
        fails_with $symbol program relinked "$sources/user.m" -lowner
    done
    # The compiler lets this one through, since it cannot know where a package ends.
    fails_with $symbol program relinked "$sources/user.m" -DACCESS=@package -lowner
}

for_each_variant check
