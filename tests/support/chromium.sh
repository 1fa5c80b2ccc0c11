# For a script that has sourced tools.sh.
# shellcheck shell=bash disable=SC2154

# in_devtools DRIVER FILE...: runs a driver of fixtures/viewing, whose report goes to ./panel.
in_devtools() {
    local without_network=(unshare --net)
    [ "$(id -u)" -eq 0 ] || without_network+=(--map-current-user)
    "${without_network[@]}" true || without_network=()
    "${without_network[@]}" python3 -B "$fixtures/viewing/$1" "${@:2}" >panel 2>log ||
        fail "$(cat log)"
}
