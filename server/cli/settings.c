#include "cli/settings.h"

#include "http/address.h"
#include "http/cors.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum { NUMBER, SIZE, CHOICE, TEXT, COMMAND } flag_kind;

typedef struct {
    const char *name;
    flag_kind kind;
    size_t field;         /* its offset in `settings`; for a COMMAND, which one */
    const char *values;   /* as the help shows them; a CHOICE stores a position in this list */
    const char *fallback; /* NULL where the default depends on the machine */
    const char *help;
    uint64_t least, most;
    bool (*accepts)(const char *text);
    const char *expected; /* what `accepts` wants */
} flag;

#define FIELD(name) offsetof(settings, name)

static const flag table[] = {
    {"host", TEXT, FIELD(http.host), "ADDRESS", "127.0.0.1", "address to listen on",
     .accepts = address_is_valid, .expected = "an IPv4 or IPv6 address, such as 0.0.0.0 or ::1"},
    {"port", NUMBER, FIELD(http.port), "N", "8080", "port, or $PORT; 0 takes a free one",
     .most = 65535},
    {"workers", NUMBER, FIELD(workers), "N", NULL,
     "threads that compute at once (default: usable CPUs)", .least = 1, .most = 1024},
    {"max-body", SIZE, FIELD(max_body), "SIZE", NULL,
     "one body (default: 64M, or a quarter of the memory)", .least = 1, .most = 4 * GIB},
    {"max-memory", SIZE, FIELD(max_memory), "SIZE", NULL,
     "all requests (default: 1G, or half of what there is)", .least = MIB, .most = 1024 * GIB},
    {"max-time-ms", NUMBER, FIELD(max_time_ms), "N", "30000", "one request, queueing included",
     .least = 1, .most = 86400000},
    {"max-queue", NUMBER, FIELD(max_queue), "N", "256",
     "requests in the queue beyond one for each worker", .most = 10000},
    {"max-connections", NUMBER, FIELD(http.max_connections), "N", "2048",
     "past this the idlest are closed", .least = 1, .most = 100000},
    {"client-timeout-ms", NUMBER, FIELD(http.client_timeout_ms), "N", "10000",
     "patience with a slow client", .least = 1, .most = 86400000},
    {"cors-origin", TEXT, FIELD(http.cors_origin), "LIST", "*", "comma-separated origins, or none",
     .accepts = cors_is_valid,
     .expected = "*, none, or origins with no path, such as https://a.example,http://b.example:81"},
    {"log", CHOICE, FIELD(log), "text|json|off", "text", .help = "access log, on stderr"},
    {"cpu", CHOICE, FIELD(cpu), "auto|portable|avx2", "auto", .help = "solver kernels"},
    {"healthcheck", COMMAND, COMMAND_HEALTHCHECK, "", .help = "probe a server; exit 0 or 1"},
    {"version", COMMAND, COMMAND_VERSION, "", .help = "print the version"},
    {"help", COMMAND, COMMAND_HELP, "", .help = "print this text"},
};

enum { FLAG_COUNT = sizeof table / sizeof *table, NAME_SIZE = 40 };
enum { FIRST_CODE = 256 }; /* getopt_long returns this plus a position in the table */

/* Bytes, or K, M or G of 1024, which may also be written Ki or KiB. */
static bool apply_suffix(const char *suffix, uint64_t *number)
{
    static const char letters[] = "KMG";
    const char *letter = strchr(letters, toupper((unsigned char)*suffix));
    if (!letter || (suffix[1] && strcmp(suffix + 1, "i") != 0 && strcmp(suffix + 1, "iB") != 0))
        return false;
    return !__builtin_mul_overflow(*number, KIB << 10 * (letter - letters), number);
}

static bool parse_number(const flag *f, const char *text, uint64_t *number)
{
    char *suffix = NULL;
    errno = 0;
    *number = strtoull(text, &suffix, 10);
    if (!isdigit((unsigned char)*text) || errno)
        return false;
    if (*suffix && !(f->kind == SIZE && apply_suffix(suffix, number)))
        return false;
    return *number >= f->least && *number <= f->most;
}

static bool parse_choice(const char *choices, const char *text, uint64_t *position)
{
    for (*position = 0; *choices; ++*position) {
        size_t length = strcspn(choices, "|");
        if (length == strlen(text) && memcmp(choices, text, length) == 0)
            return true;
        choices += length + (choices[length] == '|');
    }
    return false;
}

/* `source` is the flag or variable that the text came from. */
static bool set_value(settings *chosen, const flag *f, const char *source, const char *text)
{
    void *field = (char *)chosen + f->field;
    if (f->kind == TEXT) {
        *(const char **)field = text;
        return f->accepts(text) || complain("%s must be %s, not '%s'", source, f->expected, text);
    }
    if (f->kind == CHOICE)
        return parse_choice(f->values, text, field) ||
               complain("%s must be one of %s, not '%s'", source, f->values, text);
    return parse_number(f, text, field) ||
           complain("%s must be a whole number%s from %" PRIu64 " to %" PRIu64 ", not '%s'", source,
                    f->kind == SIZE ? " of bytes (or K, M or G)" : "", f->least, f->most, text);
}

/* getopt_long prints nothing (":"), since its messages would repeat control characters, and takes
 * the words in order ("+"). Abbreviations are refused: a new flag could make one ambiguous. */
static bool read_flags(settings *chosen, int argc, char **argv, const char **given)
{
    struct option known[FLAG_COUNT + 1] = {0};
    for (int i = 0; i < FLAG_COUNT; i++)
        known[i] =
            (struct option){.name = table[i].name,
                            .has_arg = table[i].kind == COMMAND ? no_argument : required_argument,
                            .val = FIRST_CODE + i};
    while (optind < argc) {
        const char *word = argv[optind];
        if (strcmp(word, "--") == 0)
            return optind + 1 == argc ||
                   complain("'%s' cannot follow the server's options; see --help",
                            argv[optind + 1]);
        int found = getopt_long(argc, argv, "+:h", known, NULL);
        int code = found == '?' || found == ':' ? optopt : found;
        const flag *f = code >= FIRST_CODE ? &table[code - FIRST_CODE] : NULL;
        if (strcmp(word, "-h") == 0)
            chosen->command = COMMAND_HELP;
        else if (!f || strcspn(word, "=") != strlen("--") + strlen(f->name))
            return complain("unknown option '%s'; --help lists the options", word);
        else if (found == '?')
            return complain("--%s takes no value", f->name);
        else if (found == ':')
            return complain("--%s needs a value: %s", f->name, f->values);
        else if (f->kind == COMMAND)
            chosen->command = (command)f->field;
        else
            given[f - table] = optarg;
    }
    return true;
}

/* An empty variable counts as unset. So does the LIGHTSOUT_PORT=tcp://... that Kubernetes and
 * Docker links define for a service named lightsout. */
static const char *variable(const char *name)
{
    const char *text = getenv(name);
    return text && *text && strncmp(text, "tcp://", 6) != 0 ? text : NULL;
}

/* Takes the value from the flag, or else from the variable, or else the default. */
static bool resolve(settings *chosen, const flag *f, const char *flag_value)
{
    char source[NAME_SIZE];
    snprintf(source, sizeof source, "%s%s", flag_value ? "--" : "LIGHTSOUT_", f->name);
    if (flag_value)
        return set_value(chosen, f, source, flag_value);
    for (char *c = source; *c; c++)
        *c = (char)(*c == '-' ? '_' : toupper((unsigned char)*c));
    const char *name = f->field == FIELD(http.port) && !variable(source) ? "PORT" : source;
    const char *text = variable(name);
    if (!text)
        text = f->fallback;
    return !text || set_value(chosen, f, name, text);
}

static bool fit_to_machine(settings *chosen, machine available)
{
    chosen->http.io_threads = lesser(available.cpus, MAX_IO_THREADS);
    if (!chosen->workers)
        chosen->workers = available.cpus;
    if (!chosen->max_memory)
        chosen->max_memory = lesser(GIB, available.memory / 2);
    if (!chosen->max_body)
        chosen->max_body = lesser(64 * MIB, chosen->max_memory / 4);
    /* A body is held beside its parsed form, the solver's boards and a reply as large. */
    return chosen->max_body <= chosen->max_memory / 4 ||
           complain("--max-memory (%" PRIu64 ") must be at least 4 times --max-body (%" PRIu64 ")",
                    chosen->max_memory, chosen->max_body);
}

bool settings_read(settings *chosen, int argc, char **argv, machine available)
{
    const char *given[FLAG_COUNT] = {0};
    *chosen = (settings){.command = COMMAND_SERVE};
    if (!read_flags(chosen, argc, argv, given))
        return false;
    if (chosen->command == COMMAND_HELP || chosen->command == COMMAND_VERSION)
        return true;
    for (size_t i = 0; i < FLAG_COUNT; i++)
        if (table[i].kind != COMMAND && !resolve(chosen, &table[i], given[i]))
            return false;
    return fit_to_machine(chosen, available);
}

void settings_print_help(void)
{
    puts(
        "Usage: lightsout ROUTE [FIELD=VALUE]... [--json] [--] [FILE]...\n"
        "       lightsout [OPTION]...\n"
        "Solves switching puzzles. A ROUTE is grid, ring or graph, then solve, verify, analyze or\n"
        "generate. 'lightsout ROUTE --help' lists its fields, and FIELD=@FILE takes a value from\n"
        "a file. When no FILE or field gives the lights, solve and verify read standard input.\n\n"
        "  lightsout grid solve board.txt wrap=torus\n"
        "  lightsout grid solve many=true < levels.txt\n"
        "  lightsout grid solve rows=5 cols=5 output=svg > answer.svg\n"
        "  lightsout ring analyze n=8 k=3 explain=true\n"
        "  lightsout grid solve rows=61 cols=61 part=3/16 --json > parts/3.json\n"
        "  lightsout merge parts/*.json\n"
        "  lightsout judge poj1222 < input\n\n"
        "Exit status: 0 answered; 1 unsolvable, or the presses fail; 2 bad input; 3 past a "
        "limit.\n\n"
        "With no ROUTE it serves the HTTP API, with a playground at /.\n");
    for (const flag *f = table; f < table + FLAG_COUNT; f++) {
        printf("  --%s %-*s %s", f->name, (int)(22 - strlen(f->name)), f->values, f->help);
        if (f->fallback)
            printf(" (default: %s)", f->fallback);
        putchar('\n');
    }
    puts("\nA SIZE is in bytes, or ends in K, M or G. Each setting is also a variable, such as\n"
         "LIGHTSOUT_MAX_BODY; a flag wins.");
}
