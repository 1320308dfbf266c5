/* A referee for claims about the fewest presses that solve a classic Lights Out board, where a
 * press flips a light and its four neighbours. It shares no code with the solver that it checks.
 *
 *     cc -O3 -march=native -o referee referee.c
 *     ./referee 79 2629          a side or ROWSxCOLS, with every light on
 *     ./referee board.txt 12     rows of 0 and 1, where 1 is on
 *
 * The argument:
 *
 * 1. The presses in the top row force all the others. Elimination on that row gives one solution
 *    and a basis of the quiet patterns, which change no light. The solutions are that one plus each
 *    sum of quiet patterns.
 * 2. Sort the cells into four classes, by odd and even row and column. A solution's *saving* on a
 *    class is a fixed number for that class, less its presses there. So it has at most the claimed
 *    presses just when its four savings add up to `need`: the fixed numbers' sum, less the claim.
 * 3. Take such a solution. Call its class of highest saving the *leader*, with saving x, and the
 *    next the *follower*, with y. The other two save at most y each. Therefore
 *
 *        4x >= need,    x + 3y >= need,    x + 2y + (the saving on either other class) >= need.
 *
 * 4. List every way to press a class that passes the first test. Pair it with every way to press
 *    another class that passes the second. Count every solution that presses both classes so and
 *    passes the third. No solution within the claim is missed.
 *
 * That holds on any board. It is quick because a class can be pressed in only about the square root
 * of as many ways as the board, and two classes leave little choice for the rest. Those ranks are
 * computed, and a board where they are too high is refused.
 */
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { AGREED, TOO_HIGH, BAD_INPUT, REFUSED, TOO_LOW, UNSOLVABLE }; /* exit statuses */

enum {
    CLASSES = 4,
    MAX_SIDE = 256,
    MAX_WORDS = MAX_SIDE * MAX_SIDE / CLASSES / 64,
    MAX_RANK = 44,         /* a class may be pressed in up to 2^44 ways */
    MAX_UNSEEN = 8,        /* two classes may leave up to 2^8 choices for the rest */
    MAX_LEADERS = 1 << 20, /* in each class */
    CHEAP_NULLITY = 44,    /* with no more quiet patterns, a search takes about a second */
    BLOCK_BITS = 13,       /* the transform works on 2^13 sums at a time, to stay in the cache */
};

/* A byte for each cell, counted from 1, with a border to take the flips that fall off the edge. */
typedef struct {
    uint8_t at[MAX_SIDE + 2][MAX_SIDE + 2];
} Grid;

/* A bit for each cell, class by class. */
typedef struct {
    uint64_t bits[CLASSES][MAX_WORDS];
} Presses;

typedef struct {
    Presses pattern[MAX_SIDE];
    int pivot[MAX_SIDE]; /* see eliminate() */
} Basis;

/* A way to press a class: as `first` does, plus the class's patterns that `choice` has bits for. */
typedef struct {
    uint64_t choice;
    int saving;
} Way;

typedef struct {
    Basis basis; /* the patterns before `rank` are independent on this class; the rest are blank */
    int rank;
    int usual;    /* the fixed number of step 2 */
    Way *leaders; /* highest saving first */
    size_t leader_count;
} Class;

/* What it takes to pair the leaders of one class with the followers of another. */
typedef struct {
    Basis basis; /* blank on the leader from its rank on, and on the follower too from `unseen` */
    int unseen;
    int third;        /* one of the other two classes */
    uint64_t *shares; /* each leader's share of the presses on that class, `words` apiece */
} Pairing;

static int rows, cols, words; /* `words` of 64 bits hold a class */
static Grid board;
static Presses first; /* one solution */
static Basis quiet;
static int nullity; /* the number of patterns in `quiet` */
static Class classes[CLASSES];
static Pairing pairings[CLASSES]; /* by leader, for the follower at hand */
static Presses best;              /* the shortest solution seen */
static int fewest, claim, need;

static _Noreturn void stop(int status, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    fputs("referee: ", stderr);
    vfprintf(stderr, format, values);
    fputs("\n", stderr);
    va_end(values);
    exit(status);
}

static void *resize(void *memory, size_t bytes)
{
    memory = realloc(memory, bytes + 1);
    if (!memory)
        stop(REFUSED, "out of memory");
    return memory;
}

/* ---- Sets of presses ---- */

static int class_of(int row, int col)
{
    return row % 2 * 2 + col % 2;
}

static int place_of(int row, int col)
{
    return (row - 1) / 2 * ((cols + 1) / 2) + (col - 1) / 2;
}

static bool has(const Presses *presses, int class, int place)
{
    return presses->bits[class][place / 64] >> place % 64 & 1;
}

static void add(Presses *sum, const Presses *term)
{
    for (int class = 0; class < CLASSES; class ++)
        for (int i = 0, end = words; i < end; i++)
            sum->bits[class][i] ^= term->bits[class][i];
}

static void add_chosen(Presses *sum, const Presses *patterns, uint64_t choice)
{
    for (int i = 0; choice >> i; i++)
        if (choice >> i & 1)
            add(sum, &patterns[i]);
}

/* Counts the bits in each 2, each 4, each 8, and then all 64. */
static int ones(uint64_t x)
{
    x -= x >> 1 & 0x5555555555555555;
    x = (x & 0x3333333333333333) + (x >> 2 & 0x3333333333333333);
    x = (x + (x >> 4)) & 0x0f0f0f0f0f0f0f0f;
    return (int)(x * 0x0101010101010101 >> 56);
}

static int count(const Presses *presses)
{
    int total = 0;
    for (int class = 0; class < CLASSES; class ++)
        for (int i = 0; i < words; i++)
            total += ones(presses->bits[class][i]);
    return total;
}

/* ---- Step 1: all the solutions ---- */

static void press(Grid *lights, int row, int col)
{
    lights->at[row][col] ^= 1;
    lights->at[row - 1][col] ^= 1;
    lights->at[row + 1][col] ^= 1;
    lights->at[row][col - 1] ^= 1;
    lights->at[row][col + 1] ^= 1;
}

/* Some presses, and the lights that they leave on, all in the bottom row. */
typedef struct {
    Presses presses;
    uint8_t left[MAX_SIDE + 2];
} Chase;

/* Presses column `top` of the top row (0 for none), and then below each light that is on. */
static Chase chase(Grid lights, int top)
{
    Chase result = {0};
    for (int row = 1; row <= rows; row++)
        for (int col = 1; col <= cols; col++)
            if (row == 1 ? col == top : lights.at[row - 1][col]) {
                int place = place_of(row, col);
                result.presses.bits[class_of(row, col)][place / 64] |= UINT64_C(1) << place % 64;
                press(&lights, row, col);
            }
    memcpy(result.left, lights.at[rows], sizeof result.left);
    return result;
}

/* mends[col], if it is set, leaves that light on and none before it. This adds those to `chased`
 * while they help, and returns the first column that stays on, or 0 if none does. */
static int mend(Chase *chased, const Chase *mends)
{
    for (int col = 1; col <= cols; col++) {
        if (!chased->left[col])
            continue;
        if (!mends[col].left[col])
            return col;
        add(&chased->presses, &mends[col].presses);
        for (int i = col; i <= cols; i++)
            chased->left[i] ^= mends[col].left[i];
    }
    return 0;
}

/* Finds `quiet` and `first`. Returns false if there is no solution. */
static bool solve(void)
{
    static const Grid dark;
    static Chase mends[MAX_SIDE + 1];
    for (int top = 1; top <= cols; top++) {
        Chase chased = chase(dark, top);
        int col = mend(&chased, mends);
        if (col)
            mends[col] = chased;
        else
            quiet.pattern[nullity++] = chased.presses;
    }
    Chase chased = chase(board, 0);
    bool solved = mend(&chased, mends) == 0;
    first = chased.presses;
    return solved;
}

/* ---- Step 2: the classes ---- */

/* Gauss-Jordan elimination of the patterns from `start` on, by the cells of one class. Afterwards
 * each one before the returned index has a pivot, a cell of the class that no other of them
 * presses. Those from that index on are blank on the class. */
static int eliminate(Basis *basis, int start, int class)
{
    int end = start;
    for (int place = 0; place < words * 64; place++) {
        int found = end;
        while (found < nullity && !has(&basis->pattern[found], class, place))
            found++;
        if (found == nullity)
            continue;
        if (found != end)
            add(&basis->pattern[end], &basis->pattern[found]);
        for (int i = start; i < nullity; i++)
            if (i != end && has(&basis->pattern[i], class, place))
                add(&basis->pattern[i], &basis->pattern[end]);
        basis->pivot[end++] = place;
    }
    return end;
}

/* A bit for each of a class's patterns that presses the cell. */
static uint64_t signature(int class, int place)
{
    uint64_t bits = 0;
    for (int i = 0; i < classes[class].rank; i++)
        bits |= (uint64_t)has(&classes[class].basis.pattern[i], class, place) << i;
    return bits;
}

static void prepare_class(int class)
{
    Class *self = &classes[class];
    self->basis = quiet;
    self->rank = eliminate(&self->basis, 0, class);
    if (self->rank > MAX_RANK)
        stop(REFUSED, "the %d quiet patterns have rank %d on a class of cells; the limit is %d",
             nullity, self->rank, MAX_RANK);
    /* Any number is sound for `usual`. The mean over all solutions makes the tests sharp. */
    int halves = 0;
    for (int place = 0; place < words * 64; place++)
        halves += signature(class, place) ? 1 : 2 * has(&first, class, place);
    self->usual = halves / 2;
}

/* Turns t into T, where T[z] is the sum over s of t[s], negated if s & z has an odd number of bits
 * (the Walsh-Hadamard transform). Each round deals with the top bit of the index and moves it to
 * the bottom. Returns whichever of the two arrays holds T. */
static const int16_t *transform(int16_t *table, int16_t *spare, int bits)
{
    size_t half = ((size_t)1 << bits) / 2;
    for (int round = 0; round < bits; round++) {
        for (size_t i = 0; i < half; i++) {
            int16_t low = table[i], high = table[half + i];
            spare[2 * i] = (int16_t)(low + high);
            spare[2 * i + 1] = (int16_t)(low - high);
        }
        int16_t *done = spare;
        spare = table;
        table = done;
    }
    return table;
}

/* Visits every way to press a class that saves at least `least`, until a visit returns false.
 * Returns whether it reached the end.
 *
 * Let a cell count -1 if it is pressed and +1 if not, so that n cells with sum T have (n - T) / 2
 * presses. A choice negates the cells whose signatures share an odd number of bits with it. So for
 * each setting of the choice's high bits, one transform gives T for all settings of the low bits.
 * The spare bits of the last word serve as cells that nothing presses. */
static bool scan(int class, int least, bool visit(int class, Way way))
{
    _Static_assert(MAX_WORDS * 64 <= INT16_MAX, "every sum fits in 16 bits");
    static uint64_t signatures[MAX_WORDS * 64];
    static _Alignas(64) int16_t table[1 << BLOCK_BITS], spare[1 << BLOCK_BITS];
    int cells = words * 64, rank = classes[class].rank, usual = classes[class].usual;
    int least_sum = cells - 2 * (usual - least);
    int bits = rank < BLOCK_BITS ? rank : BLOCK_BITS;
    uint64_t block = UINT64_C(1) << bits;

    for (int place = 0; place < cells; place++)
        signatures[place] = signature(class, place);
    for (uint64_t high = 0; high >> rank == 0; high += block) {
        memset(table, 0, sizeof table);
        for (int place = 0; place < cells; place++) {
            int pressed = (has(&first, class, place) + ones(signatures[place] & high)) % 2;
            int16_t *entry = &table[signatures[place] & (block - 1)];
            *entry = (int16_t)(*entry + 1 - 2 * pressed);
        }
        const int16_t *sums = transform(table, spare, bits);
        int16_t highest = INT16_MIN;
        for (uint64_t low = 0; low < block; low++)
            if (sums[low] > highest)
                highest = sums[low];
        for (uint64_t low = 0; highest >= least_sum && low < block; low++)
            if (sums[low] >= least_sum &&
                !visit(class, (Way){high + low, usual - (cells - sums[low]) / 2}))
                return false;
    }
    return true;
}

/* ---- Steps 3 and 4: the search ---- */

static Presses solution_with(int class, Way way)
{
    Presses solution = first;
    add_chosen(&solution, classes[class].basis.pattern, way.choice);
    return solution;
}

/* Say that solution u presses the leader as wanted, and v the follower. A solution that does both
 * is u plus patterns that are blank on the leader. Of those, it takes each that has a pivot on the
 * follower just when u and v differ at that pivot. So it is
 *
 *     (u + the patterns whose pivots u has) + (the patterns whose pivots v has) + unseen patterns.
 *
 * The brackets are the leader's and the follower's *shares*. If no solution does both, the sum is
 * some other solution, and counting it does no harm. */
static void add_by_pivots(Presses *sum, const Presses *solution, int leader, int follower)
{
    const Pairing *pairing = &pairings[leader];
    for (int i = classes[leader].rank; i < pairing->unseen; i++)
        if (has(solution, follower, pairing->basis.pivot[i]))
            add(sum, &pairing->basis.pattern[i]);
}

static Presses leaders_share(int leader, size_t index, int follower)
{
    Presses solution = solution_with(leader, classes[leader].leaders[index]);
    Presses share = solution;
    add_by_pivots(&share, &solution, leader, follower);
    return share;
}

static void prepare_pairing(int leader, int follower)
{
    const Class *lead = &classes[leader];
    Pairing *pairing = &pairings[leader];
    pairing->basis = lead->basis;
    pairing->unseen = eliminate(&pairing->basis, lead->rank, follower);
    if (nullity - pairing->unseen > MAX_UNSEEN)
        stop(REFUSED, "%d quiet patterns are blank on two classes of cells; the limit is %d",
             nullity - pairing->unseen, MAX_UNSEEN);
    pairing->third = 0;
    while (pairing->third == leader || pairing->third == follower)
        pairing->third++;
    size_t bytes = (size_t)words * sizeof(uint64_t);
    pairing->shares = resize(pairing->shares, lead->leader_count * bytes);
    for (size_t i = 0; i < lead->leader_count; i++) {
        Presses share = leaders_share(leader, i, follower);
        memcpy(&pairing->shares[i * (size_t)words], share.bits[pairing->third], bytes);
    }
}

/* Tries a follower that saves y, and has this share, with the leaders of one class. */
static void try_leaders(int leader, int follower, int y, const Presses *share)
{
    const Class *lead = &classes[leader];
    int third = pairings[leader].third;
    for (size_t i = 0; i < lead->leader_count && fewest >= claim; i++) {
        int x = lead->leaders[i].saving;
        if (x < y || x + 3 * y < need)
            break;
        const uint64_t *other_share = &pairings[leader].shares[i * (size_t)words];
        int64_t presses = 0;
        for (int word = 0; word < words; word++)
            presses += ones(other_share[word] ^ share->bits[third][word]);
        if (x + 2 * y + (classes[third].usual - presses) < need)
            continue;
        Presses solution = leaders_share(leader, i, follower);
        add(&solution, share);
        if (count(&solution) < fewest) {
            fewest = count(&solution);
            best = solution;
        }
    }
}

static bool try_follower(int follower, Way way)
{
    Presses solution = solution_with(follower, way);
    for (int leader = 0; leader < CLASSES; leader++) {
        if (leader == follower)
            continue;
        const Pairing *pairing = &pairings[leader];
        for (uint64_t choice = 0; choice >> (nullity - pairing->unseen) == 0; choice++) {
            Presses share = {0};
            add_by_pivots(&share, &solution, leader, follower);
            add_chosen(&share, pairing->basis.pattern + pairing->unseen, choice);
            try_leaders(leader, follower, way.saving, &share);
        }
    }
    return fewest >= claim;
}

static bool keep_leader(int class, Way way)
{
    Class *self = &classes[class];
    if (self->leader_count == MAX_LEADERS)
        return false;
    self->leaders[self->leader_count++] = way;
    return true;
}

static int by_falling_saving(const void *a, const void *b)
{
    return ((const Way *)b)->saving - ((const Way *)a)->saving;
}

/* Lowers `fewest` to below the claim if any solution is that short, or else to the claim if any is
 * that short. A whole number that is at least n / d is also at least C's rounded quotient. */
static void search(void)
{
    need = -claim;
    for (int class = 0; class < CLASSES; class ++)
        need += classes[class].usual;

    bool listed_all = true;
    int highest = need / 4;
    for (int class = 0; class < CLASSES; class ++) {
        Class *self = &classes[class];
        self->leaders = resize(self->leaders, MAX_LEADERS * sizeof(Way));
        self->leader_count = 0;
        listed_all &= scan(class, need / 4, keep_leader);
        qsort(self->leaders, self->leader_count, sizeof(Way), by_falling_saving);
        if (self->leader_count > 0 && self->leaders[0].saving > highest)
            highest = self->leaders[0].saving;
    }
    for (int follower = 0; follower < CLASSES && fewest >= claim; follower++) {
        for (int leader = 0; leader < CLASSES; leader++)
            if (leader != follower)
                prepare_pairing(leader, follower);
        scan(follower, (need - highest) / 3, try_follower);
    }
    if (!listed_all && fewest >= claim)
        stop(REFUSED, "over %d ways to press one class of cells would have to be kept",
             MAX_LEADERS);
}

/* ---- Input and output ---- */

/* Reads digits and moves past them. Returns -1 if there are none, and at most a million. */
static int read_number(const char **text)
{
    if (**text < '0' || **text > '9')
        return -1;
    char *end;
    long number = strtol(*text, &end, 10);
    *text = end;
    return number < 1000000 ? (int)number : 1000000;
}

static void check_size(int height, int width)
{
    if (height > MAX_SIDE || width > MAX_SIDE)
        stop(REFUSED, "a board may have up to %d rows and %d columns", MAX_SIDE, MAX_SIDE);
}

static void read_file(const char *name)
{
    FILE *file = fopen(name, "rb");
    if (!file)
        stop(BAD_INPUT, "%s is not a side, ROWSxCOLS or a file that can be read", name);
    int line = 1, width = 0, last_row_line = 0, c = getc(file);
    if (c == 0xef && getc(file) == 0xbb && getc(file) == 0xbf) /* a byte order mark */
        c = getc(file);
    for (;; c = getc(file)) {
        if (c == '0' || c == '1') {
            check_size(rows + 1, ++width);
            board.at[rows + 1][width] = c == '1';
        } else if (c == '\n' || c == EOF) {
            if (width > 0 && rows > 0 && line != last_row_line + 1)
                stop(BAD_INPUT, "%s:%d: a row after a blank line; give one board", name, line);
            if (width > 0 && rows > 0 && width != cols)
                stop(BAD_INPUT, "%s:%d: %d lights, but the first row has %d", name, line, width,
                     cols);
            if (width > 0) {
                rows++;
                cols = width;
                last_row_line = line;
            }
            if (c == EOF)
                break;
            line++;
            width = 0;
        } else if (c == '\r') {
            int next = ungetc(getc(file), file);
            if (next != '\n' && next != EOF)
                stop(BAD_INPUT, "%s:%d: end each line with LF or CRLF, not CR", name, line);
        } else if (c != ' ' && c != '\t' && c != ',') {
            stop(BAD_INPUT, "%s:%d: write each light as 0 or 1, in ASCII or UTF-8", name, line);
        }
    }
    if (ferror(file))
        stop(BAD_INPUT, "%s cannot be read", name);
    fclose(file);
}

static void read_board(const char *word)
{
    const char *rest = word;
    rows = cols = read_number(&rest);
    if (*rest == 'x') {
        rest++;
        cols = read_number(&rest);
    }
    if (rows >= 0 && cols >= 0 && *rest == '\0') {
        check_size(rows, cols);
        memset(&board, 1, sizeof board);
    } else {
        rows = cols = 0;
        read_file(word);
    }
    if (rows == 0 || cols == 0)
        stop(BAD_INPUT, "%s: a board needs at least one row and one column", word);
    words = place_of(rows, cols) / 64 + 1;
}

/* Plays `best` on the board, press by press, so that no verdict rests on a false solution. */
static void replay(void)
{
    Grid lights = board;
    int presses = 0, lit = 0;
    for (int row = 1; row <= rows; row++)
        for (int col = 1; col <= cols; col++)
            if (has(&best, class_of(row, col), place_of(row, col))) {
                press(&lights, row, col);
                presses++;
            }
    for (int row = 1; row <= rows; row++)
        for (int col = 1; col <= cols; col++)
            lit += lights.at[row][col];
    if (lit > 0 || presses != fewest)
        stop(REFUSED, "the presses found do not solve the board: the referee has a fault");
}

static int show_best(int status, const char *verdict)
{
    replay();
    printf("%s %d presses:\n", verdict, fewest);
    for (int row = 1; row <= rows; row++) {
        for (int col = 1; col <= cols; col++)
            putchar(has(&best, class_of(row, col), place_of(row, col)) ? '1' : '0');
        putchar('\n');
    }
    return status;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        stop(BAD_INPUT, "give a board (SIDE, ROWSxCOLS or FILE) and its claimed fewest presses");
    read_board(argv[1]);
    const char *rest = argv[2];
    claim = read_number(&rest);
    if (claim < 0 || *rest != '\0')
        stop(BAD_INPUT, "the claim must be a number of presses, such as 15");

    if (!solve()) {
        puts("Unsolvable: no presses turn every light off.");
        return UNSOLVABLE;
    }
    best = first;
    fewest = count(&first);
    if (fewest >= claim) {
        for (int class = 0; class < CLASSES; class ++)
            prepare_class(class);
        search();
    }
    if (fewest < claim)
        return show_best(TOO_HIGH, "Too high. Here is a solution of");
    if (fewest == claim)
        return show_best(AGREED, "Agreed. The minimum is");
    if (nullity > CHEAP_NULLITY) {
        printf("Too low. Every solution has more than %d presses.\n", claim);
        return TOO_LOW;
    }
    while (claim != fewest) {
        claim = fewest;
        search();
    }
    return show_best(TOO_LOW, "Too low. The minimum is");
}
