/* The text readers. The first byte picks the fields, and the rest is both sent as it is and used
 * to draw a board and type it in some style, which must then be read back exactly. */
#include "referee.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define PICK(list, byte) (list)[(byte) % (sizeof(list) / sizeof *(list))]

enum { MOST_SIDE = 12, STYLE_BYTES = 7 };

static void send_as_it_is(uint8_t choice, const uint8_t *data, size_t size)
{
    static const char *const targets[] = {
        "/v1/grid/solve",
        "/v1/grid/solve?states=3",
        "/v1/grid/solve?states=256",
        "/v1/grid/solve?states=12&cols=1",
        "/v1/grid/solve?rows=3",
        "/v1/grid/solve?on=%23%E2%97%8F",
        "/v1/grid/solve?on=0",
        "/v1/grid/solve?symbols=.RG&hole=_",
        "/v1/grid/solve?symbols=%20%23",
        "/v1/grid/solve?many=true",
        "/v1/grid/solve?many=true&rows=2&cols=2",
        "/v1/grid/solve?blank=0",
        "/v1/grid/solve?blank=1&many=true",
        "/v1/grid/solve?masks=rows&cols=5",
        "/v1/grid/solve?masks=rows&cols=40&many=true",
        "/v1/grid/solve?masks=board&cols=3&many=true",
        "/v1/ring/solve?masks=board&n=70&k=2",
        "/v1/ring/solve?k=2",
        "/v1/ring/solve?k=2&many=true",
        "/v1/judge/poj1222",
    };
    char *text = terminated(data, size);
    request in = post_request(NULL, PICK(targets, choice), text, size);
    in.content_type = choice & 128 ? "text/plain; charset=windows-1252" : NULL;
    cJSON_Delete(referee(in));
    free(text);
}

static void type_and_read_back(const uint8_t *data, size_t size)
{
    static const char *const titles[] = {"", "\xEF\xBB\xBF", "My board\n", "\n \r\nEasy,,,\n"};
    static const char *const separators[] = {"", " ", ",", "; ", "\t", " | "};
    static const char *const line_ends[] = {"\n", "\r\n", "\r", " \n\n"};
    static const char *const symbols[][2] = {
        {"0", "1"}, {".", "#"},     {"-", "+"},        {".", "●"},
        {".", "1"}, {"0.0", "1.0"}, {"FALSE", "true"}, {"\"0\"", "\"1\""},
    };
    size_t rows = data[0] % MOST_SIDE + 1U, cols = data[1] % MOST_SIDE + 1U;
    const char *const *pair = PICK(symbols, data[2]);
    const char *separator = PICK(separators, data[3]);
    if (!*separator && strlen(pair[0]) > 1)
        separator = ",";
    uint8_t board[MOST_SIDE * MOST_SIDE], result[sizeof board];
    char text[sizeof board * 16], *end = stpcpy(text, PICK(titles, data[4]));
    for (size_t i = 0; i < rows * cols; i++) {
        /* With no light off, nothing would say what a lone symbol means. */
        board[i] = i != data[6] % (rows * cols) && data[(STYLE_BYTES + i / 8) % size] >> i % 8 & 1;
        end = stpcpy(stpcpy(end, pair[board[i]]),
                     (i + 1) % cols ? separator : PICK(line_ends, data[5]));
    }
    cJSON *answer =
        referee(post_request(NULL, "/v1/grid/verify?moves=[]", text, (size_t)(end - text)));
    assert(cJSON_GetArraySize(cJSON_GetObjectItem(answer, "result")) == (int)rows);
    size_t count = flatten(cJSON_GetObjectItem(answer, "result"), result);
    assert(count == rows * cols && memcmp(result, board, count) == 0);
    cJSON_Delete(answer);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size > 0)
        send_as_it_is(data[0], data + 1, size - 1);
    if (size > STYLE_BYTES)
        type_and_read_back(data, size);
    return 0;
}
