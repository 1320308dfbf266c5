#include "cli/merge.h"

#include "cli/file.h"
#include "cli/piece.h"
#include "cli/signals.h"
#include "cli/text_file.h"

#include <stdio.h>
#include <unistd.h>

/* Each file starts a line, and the sources gain it. Returns an exit status. */
static int add_file(output *text, output *sources, size_t *lines, const char *path, const errand *e)
{
    size_t before = text->size, line = 0, column = 0;
    text_source source = {name_of_file(path), *lines};
    int file = open_input(path);
    if (file < 0)
        return EXIT_BAD_INPUT;
    int status = add_text_file(text, file, source.name, &e->limits);
    if (!is_standard_input(path))
        close(file);
    if (status != 0)
        return status;
    put_text(text, " \n"); /* the space keeps a last CR from pairing with it */
    put_bytes(sources, (const char *)&source, sizeof source);
    if (text->failed || sources->failed)
        return refuse_large_file(source.name);
    locate(text->bytes + before, text->bytes + text->size, &line, &column);
    *lines += line - 1;
    return 0;
}

static int answer_joined(const errand *e, output *text, const output *sources)
{
    piece p = {e,
               NO_FILE_NAME,
               {text->bytes, text->bytes + text->size},
               .alone = true,
               .sources = (const text_source *)sources->bytes,
               .source_count = sources->size / sizeof(text_source)};
    catch_interruptions();
    piece_answer(&p);
    if (p.reply_size > 0 && (p.answered || e->as_json))
        fwrite(p.reply, 1, p.reply_size, stdout);
    if (p.complaints.size > 0)
        fwrite(p.complaints.bytes, 1, p.complaints.size, stderr);
    piece_clear(&p);
    return p.status;
}

int answer_merge(const errand *e, char *const *paths)
{
    static char *const standard_input[] = {"-", NULL};
    lo_context memory = {0};
    output text = {.ctx = &memory}, sources = {.ctx = &memory};
    size_t lines = 0;
    if (!*paths && isatty(STDIN_FILENO))
        fputs("Paste the replies, and then Ctrl-D.\n", stderr);
    paths = *paths ? paths : standard_input;
    int status;
    do
        status = add_file(&text, &sources, &lines, *paths, e);
    while (status == 0 && *++paths);
    if (status == 0)
        status = answer_joined(e, &text, &sources);
    output_clear(&text);
    output_clear(&sources);
    return status;
}
