/* bytes LOG: spoils a dump at each of its bytes in turn. The reader must give the right figures, or
 * say that it cannot. A second, sound dump goes first, for it to be tempted by. */
#include <stdlib.h>
#include <string.h>

#include "read/decode.h"
#include "seal.h"
#include "write/report.h"

static GString *earlier;
static char *sample, *right;
static size_t size;

static void keep_last(void *user, struct dump *dump)
{
    struct dump **last = user;

    if (*last)
        dump_free(*last);
    *last = dump;
}

/* The JSON report, or NULL if there is a message. */
static char *read_log(const char *bytes, size_t length, size_t piece)
{
    struct dump *last = NULL;
    struct log *log = log_new(keep_last, &last);
    char *json = NULL;

    log_feed(log, earlier->str, earlier->len);
    for (size_t at = 0; at < length; at += piece)
        log_feed(log, bytes + at, MIN(piece, length - at));
    log_close(log);

    struct profile *profile = last->faults ? NULL : decode_dump(last);
    g_assert_true(profile || last->damage->len || last->refusal);
    if (profile && !last->faults) {
        struct view *view = view_new(profile, &(struct selection){0});
        FILE *out = open_memstream(&json, &length);

        report_json(out, view);
        fclose(out);
        view_free(view);
    }
    profile_free(profile);
    dump_free(last);
    return json;
}

/* Returns whether it was right. */
static bool check_right_or_told(const char *bytes, size_t length, size_t piece)
{
    char *json = read_log(bytes, length, piece);
    bool read = json;

    if (read)
        g_assert_cmpstr(json, ==, right);
    free(json);
    return read;
}

/* Only a line end can go unmissed. */
static void deleting_any_byte_gives_the_right_figures_or_a_message(void)
{
    for (size_t at = 0; at < size; at++) {
        g_autoptr(GString) log = g_string_erase(g_string_new(sample), (gssize)at, 1);

        g_assert_cmpint(check_right_or_told(log->str, log->len, size), ==, sample[at] == '\n');
    }
}

static void changing_any_byte_gives_the_right_figures_or_a_message(void)
{
    for (size_t at = 0; at < size; at++) {
        char was = sample[at];
        const char others[] = {
            (char)(was ^ 1), (char)(was ^ 0x20), (char)(was ^ 0x80), '@', '*', '\033', '\n', '7'};

        for (size_t i = 0; i < sizeof others; i++) {
            sample[at] = others[i];
            if (check_right_or_told(sample, size, size))
                g_assert_true(was == '\n' || was == others[i]);
        }
        sample[at] = was;
    }
}

static void a_dump_cut_short_anywhere_never_gives_way_to_the_one_before(void)
{
    for (size_t length = 1; length < size - 1; length++)
        g_assert_false(check_right_or_told(sample, length, size));
}

static void noise_between_any_two_bytes_changes_nothing(void)
{
    static const char *const noises[] = {"\033[1;31m", "\r\n", "\xff", "\033]0;title\a", "\033(B"};

    for (size_t at = 0; at < size; at++) {
        g_autoptr(GString) log = g_string_new(sample);

        g_string_insert(log, (gssize)at, noises[at % G_N_ELEMENTS(noises)]);
        g_assert_true(check_right_or_told(log->str, log->len, log->len));
    }
}

static void a_log_may_arrive_in_pieces_of_any_size(void)
{
    for (size_t piece = 1; piece < 300; piece++)
        g_assert_true(check_right_or_told(sample, size, piece));
}

#define ADD(test) g_test_add_func("/" #test, test)

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_assert_true(g_file_get_contents(argv[1], &sample, &size, NULL));
    earlier = g_string_new(NULL);
    seal(earlier, "begin,cpu=earlier", strlen("begin,cpu=earlier"));
    right = read_log(sample, size, size);
    g_assert_true(right && strstr(right, "\"fft\""));
    ADD(deleting_any_byte_gives_the_right_figures_or_a_message);
    ADD(changing_any_byte_gives_the_right_figures_or_a_message);
    ADD(a_dump_cut_short_anywhere_never_gives_way_to_the_one_before);
    ADD(noise_between_any_two_bytes_changes_nothing);
    ADD(a_log_may_arrive_in_pieces_of_any_size);
    return g_test_run();
}
