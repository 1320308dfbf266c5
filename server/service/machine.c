#include "service/machine.h"

#include "service/units.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* Reads up to two numbers. A missing one, "max" and -1 all mean no limit, and give 0. */
static void read_numbers(const char *folder, const char *name, uint64_t numbers[2])
{
    char path[PATH_MAX + 32];
    char text[64] = "";
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (file) {
        if (!fgets(text, sizeof text, file))
            text[0] = '\0';
        fclose(file);
    }
    char *rest = text;
    for (int i = 0; i < 2; i++) {
        long long number = strtoll(rest, &rest, 10);
        numbers[i] = number > 0 ? (uint64_t)number : 0;
    }
}

static uint64_t read_number(const char *folder, const char *name)
{
    uint64_t numbers[2];
    read_numbers(folder, name, numbers);
    return numbers[0];
}

static void limit_cpus(machine *m, uint64_t quota, uint64_t period)
{
    if (quota && period)
        m->cpus = lesser(m->cpus, (quota + period - 1) / period);
}

static void limit_memory(machine *m, uint64_t bytes)
{
    if (bytes)
        m->memory = lesser(m->memory, bytes);
}

/* Reads the files of both versions of cgroups; a folder has one kind at most. */
static void apply_folder(machine *m, const char *folder)
{
    uint64_t quota_and_period[2];
    read_numbers(folder, "cpu.max", quota_and_period);
    limit_cpus(m, quota_and_period[0], quota_and_period[1]);
    limit_cpus(m, read_number(folder, "cpu.cfs_quota_us"),
               read_number(folder, "cpu.cfs_period_us"));
    limit_memory(m, read_number(folder, "memory.max"));
    limit_memory(m, read_number(folder, "memory.limit_in_bytes"));
}

/* A line is "id:controllers:/path". The limits of every ancestor apply too, and a container may
 * see its own group only as the topmost. */
static void apply_group(machine *m, const char *root, char *line)
{
    strsep(&line, ":");
    const char *controllers = strsep(&line, ":");
    const char *path = strsep(&line, "\n");
    if (!path)
        return;
    char folder[PATH_MAX];
    int length = snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, controllers, path);
    if (length < 0 || (size_t)length >= sizeof folder)
        return;
    const char *top = folder + (size_t)length - strlen(path);
    for (char *end = folder + length; end && end >= top; end = strrchr(folder, '/')) {
        *end = '\0';
        apply_folder(m, folder);
    }
}

static uint64_t usable_cpus(void)
{
    cpu_set_t allowed;
    long count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (uint64_t)count : 1;
}

machine machine_measure(const char *root)
{
    machine m = {.cpus = usable_cpus(),
                 .memory = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE)};
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "re");
    if (!groups)
        return m;
    while (fgets(line, sizeof line, groups))
        apply_group(&m, root, line);
    fclose(groups);
    return m;
}

uint64_t machine_claim_files(uint64_t wanted)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur >= wanted)
        return wanted;
    struct rlimit raised = {lesser(wanted, files.rlim_max), files.rlim_max};
    return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : files.rlim_cur;
}
