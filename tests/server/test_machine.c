/* Container limits, read from a /proc and a /sys laid out for the purpose. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "os/machine.h"
#include "os/units.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static char root[64];

static int make_root(void **state)
{
    (void)state;
    snprintf(root, sizeof root, "/tmp/lightsout-machine-XXXXXX");
    return mkdtemp(root) ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *walk)
{
    (void)about, (void)kind, (void)walk;
    return remove(path);
}

static int remove_root(void **state)
{
    (void)state;
    return nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void put(const char *name, const char *text)
{
    char path[256];
    snprintf(path, sizeof path, "%s/%s", root, name);
    for (char *slash = path + strlen(root); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(path, 0700);
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

static void expect_machine(uint64_t cpus, uint64_t memory)
{
    machine measured = machine_measure(root);
    assert_int_equal(measured.cpus, cpus);
    assert_int_equal(measured.memory, memory);
}

static void unlimited_groups_change_nothing(void **state)
{
    (void)state;
    machine whole = machine_measure(root);
    assert_true(whole.cpus >= 1 && whole.memory > 256 * MIB);
    put("proc/self/cgroup", "nonsense\n\n2:cpu:/\n1:memory:/\n0::/\n");
    put("sys/fs/cgroup/cpu.max", "max 100000\n");
    put("sys/fs/cgroup/memory.max", "max\n");
    put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    put("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    expect_machine(whole.cpus, whole.memory);
}

static void version_2_takes_the_tightest_ancestor(void **state)
{
    (void)state;
    put("proc/self/cgroup", "0::/pods/one\n");
    put("sys/fs/cgroup/pods/one/cpu.max", "50000 100000\n");
    put("sys/fs/cgroup/pods/one/memory.max", "268435456\n");
    put("sys/fs/cgroup/pods/memory.max", "134217728\n");
    expect_machine(1, 128 * MIB);
    put("sys/fs/cgroup/pods/one/memory.high", "67108864\n");
    expect_machine(1, 64 * MIB);
}

static void version_1_may_show_the_group_as_the_topmost(void **state)
{
    (void)state;
    put("proc/self/cgroup", "4:memory:/docker/abc\n3:cpu,cpuacct:/docker/abc\n");
    put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "100000\n");
    put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "67108864\n");
    expect_machine(1, 64 * MIB);
}

#define IN_NEW_ROOT(test) cmocka_unit_test_setup_teardown(test, make_root, remove_root)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_NEW_ROOT(unlimited_groups_change_nothing),
        IN_NEW_ROOT(version_2_takes_the_tightest_ancestor),
        IN_NEW_ROOT(version_1_may_show_the_group_as_the_topmost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
