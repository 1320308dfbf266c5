#include "os/machine.h"

#include "os/units.h"

#include <limits.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Reads one number from a file in the folder. A missing one, "max" and -1 all mean that there is no
 * limit, and give 0. */
static uint64_t read_limit(const char *folder, const char *name, bool second_number)
{
    char path[PATH_MAX + 32];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return 0;
    long long number = 0;
    int found = fscanf(file, second_number ? "%*s %lld" : "%lld", &number);
    fclose(file);
    return found == 1 && number > 0 ? (uint64_t)number : 0;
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
    limit_cpus(m, read_limit(folder, "cpu.max", false), read_limit(folder, "cpu.max", true));
    limit_cpus(m, read_limit(folder, "cpu.cfs_quota_us", false),
               read_limit(folder, "cpu.cfs_period_us", false));
    limit_memory(m, read_limit(folder, "memory.max", false));
    limit_memory(m, read_limit(folder, "memory.high", false));
    limit_memory(m, read_limit(folder, "memory.limit_in_bytes", false));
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
