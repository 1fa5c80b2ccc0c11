# In a mount namespace of its own: under a mock cgroup's limit, and then without /proc.
# shellcheck shell=bash disable=SC2154
source "$(dirname "$0")/support/script.sh"

if [ $# -eq 0 ]; then
    private=(unshare --mount --propagation private)
    [ "$(id -u)" -eq 0 ] || private+=(--map-root-user)
    "${private[@]}" mount -t tmpfs none /proc || skip "there are no mount namespaces"
    "${private[@]}" bash "$here/containers.sh" inside
    exit
fi
build_workloads

# Nothing enforces this limit, so the workload checks its own peak.
limit=$(scaled 32 256)
mount -t tmpfs none /sys/fs/cgroup
mkdir /sys/fs/cgroup/memory
echo $((limit << 20)) | tee /sys/fs/cgroup/{memory.max,memory/memory.limit_in_bytes} >/dev/null
for program in "${workloads[@]}"; do prints '' "$program" churn "$limit"; done
fails_with 'autumn: out of memory' ./collected exhaust

mount -t tmpfs none /proc
for program in "${workloads[@]}"; do
    status=0
    "$program" threads 10 2>messages || status=$?
    [ $status -eq 3 ] || fail "$program gave status $status"
    mentions "cannot write a snapshot to 'workload.heap': /proc" cat messages
    prints '' sed '/^autumn: .*: \/proc\/self\/task cannot be opened$/d' messages
done
stored=$checkout/tests/inspect/fixtures/version-1.heap
mentions Bytes autumn heap classes "$stored"
fails_with leaked autumn leaks "$stored"
prints '' autumn heap export "$stored" exported
for command in 'autumn-cc -c' 'autumn-cc --gc -c' 'autumn run' 'autumn leaks --' \
    'autumn heap listen --' 'autumn heap snapshot kept.heap --'; do
    # shellcheck disable=SC2086 # These are several words.
    fails_with 'through /proc' $command "$fixtures/workload.m"
done
