# What the scripts that fetch from Debian's archive source. They set $work to a folder of theirs.
# shellcheck shell=bash disable=SC2154

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

# Runs one step with its output in a log, and shows the end of the log if the step fails.
step() {
    local log=$work/$1.log
    echo "${0##*/}: $1"
    shift
    "$@" >"$log" 2>&1 || {
        tail -n 30 "$log" >&2
        fail "a step failed; the whole output is in $log"
    }
}

# The source lists are private to the work folder, so the system's own apt state is untouched.
private_apt() {
    apt-get -o "Dir::Etc::SourceList=$work/apt/sources.list" -o Dir::Etc::SourceParts=- \
        -o "Dir::State::Lists=$work/apt/lists" -o "Dir::Cache=$work/apt/cache" "$@"
}

debian_mirror() {
    local mirror
    # shellcheck disable=SC2016 # apt expands this itself.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sort -u | head -n 1)
    [ -n "$mirror" ] || fail "apt knows no Debian mirror; run 'apt-get update'"
    echo "$mirror"
}

debian_release() { sed -n 's/^VERSION_CODENAME=//p' /etc/os-release; }

# open_archive SUITE TYPE...: readies private_apt for deb or deb-src, and enters $work/apt.
open_archive() {
    local suite=$1 keyring=/usr/share/keyrings/debian-archive-keyring.gpg mirror type
    mirror=$(debian_mirror) || exit
    mkdir -p "$work/apt/lists/partial" "$work/apt/cache"
    for type in "${@:2}"; do
        echo "$type [signed-by=$keyring] $mirror $suite main"
    done >"$work/apt/sources.list"
    cd "$work/apt" && private_apt update --error-on=any
}
