# install-packages against a mock of Debian's tools, with the real ones out of reach.
# shellcheck shell=bash
source "$(dirname "$0")/../support/tools.sh"

# shellcheck disable=SC2016 # The mocks expand these.
{
    mock dpkg-query 'for each; do
        case " $ABSENT " in *" $each "*) echo " $each=config-files " ;;
        *) echo " $each=installed " ;; esac
    done'
    mock apt-get 'echo "apt-get $*"; exit "${APT_STATUS:-0}"'
    mock id 'echo "${USER_ID:-0}"'
}
ln -s "$(command -v env)" "$BASH" mocks/
install_packages() { PATH=$scratch/mocks "$checkout/scripts/install-packages" "$@"; }

prints '' install_packages build test lint bench foundation w3m package bare
fails_with usage: install_packages
fails_with usage: install_packages build other

export ABSENT='cmake spin'
prints '' install_packages lint
mentions 'recommends cmake spin' install_packages build test
omits spin install_packages build
APT_STATUS=100 fails_with 'missing: cmake' install_packages build
prints '' install_packages --check lint
fails_with 'apt-get install cmake' install_packages --check build

export USER_ID=1000
fails_with 'as root, run: apt-get update && apt-get install cmake' install_packages build
mock sudo 'echo "through sudo"; exec "$@"'
mentions $'through sudo\napt-get' install_packages build
mock sudo 'echo "not in the sudoers file"; exit 1'
fails_with 'as root, run: apt-get update && apt-get install cmake' install_packages build

rm mocks/dpkg-query
mentions 'not Debian' install_packages build
