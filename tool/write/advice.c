#include "write/advice.h"

#include <inttypes.h>

#include "model/deadline.h"

void put_places(GString *to, const struct places *places)
{
    for (unsigned i = 0; i < places->named; i++)
        g_string_append(g_string_append(to, i ? ", " : ""), places->names[i]);
    if (places->more)
        g_string_append_printf(to, " and %" PRIu64 " more", places->more);
}

void put_json_places(struct json *json, const char *key, const struct places *places)
{
    put_json_open(json, key, '{');
    put_json_open(json, "names", '[');
    for (unsigned i = 0; i < places->named; i++)
        put_json_text(json, NULL, places->names[i]);
    put_json_close(json, ']');
    put_json_count(json, "more", places->more, true);
    put_json_close(json, '}');
}

static enum tone tone_of_deadline(const struct region *region)
{
    if (region->deadline.misses)
        return TONE_BAD;
    return deadline_is_checked(region) && !(region->worst->flags & ~CYCLET_FLAG_APPROXIMATE)
               ? TONE_GOOD
               : TONE_DOUBT;
}

void answers_page(struct page *page, const struct view *view)
{
    g_autoptr(GPtrArray) regions = deadlines_by_lateness(view);
    g_autoptr(GPtrArray) answers = deadline_answers(view);

    for (unsigned i = 0; i < answers->len; i++)
        page_answer(page, i < regions->len ? tone_of_deadline(regions->pdata[i]) : TONE_DOUBT,
                    answers->pdata[i]);
}

static void put_doubt(struct page *page, const struct profile *profile,
                      const struct flag_words *words, const struct places *places)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *lead = g_strdup_printf("%s: %s. %s", words->name, words->what, words->more);
    GString *where = g_string_new("Where: ");
    bool any = false;

    put_places(where, places);
    g_ptr_array_add(items, g_string_free(where, FALSE));
    for (const struct cause_words *cause = cause_words; cause->bit; cause++) {
        if (cause_explains(profile, cause, words->flag)) {
            g_ptr_array_add(items, g_strdup_printf("Cause: %s.", cause->what));
            g_ptr_array_add(items, g_strdup_printf("Remedy: %s.", cause->remedy));
            any = true;
        }
    }
    if (lacks_cause(profile, words->flag))
        g_ptr_array_add(items,
                        g_strdup_printf("%s: %s.", any ? "Otherwise" : "Remedy", words->remedy));
    page_list(page, lead, items);
}

void advice_page(struct page *page, const char *title, const struct doubts *doubts)
{
    bool begun = false;

    for (unsigned i = 0; i < FLAG_KINDS; i++) {
        if (!doubts->of[i].named)
            continue;
        if (!begun)
            page_section(page, title);
        begun = true;
        put_doubt(page, doubts->profile, &flag_words[i], &doubts->of[i]);
    }
}

static void put_json_causes(struct json *json, const struct profile *profile, uint32_t flag)
{
    put_json_open(json, "causes", '[');
    for (const struct cause_words *cause = cause_words; cause->bit; cause++) {
        if (!cause_explains(profile, cause, flag))
            continue;

        g_autofree char *name = g_strdelimit(g_ascii_strdown(cause->constant, -1), "_", '-');
        put_json_open(json, NULL, '{');
        put_json_text(json, "cause", name);
        put_json_text(json, "what", cause->what);
        put_json_text(json, "remedy", cause->remedy);
        put_json_close(json, '}');
    }
    put_json_close(json, ']');
}

void advice_json(struct json *json, const struct doubts *doubts)
{
    put_json_open(json, "doubts", '[');
    for (unsigned i = 0; i < FLAG_KINDS; i++) {
        const struct flag_words *words = &flag_words[i];

        if (!doubts->of[i].named)
            continue;
        put_json_open(json, NULL, '{');
        put_json_text(json, "flag", words->name);
        put_json_text(json, "what", words->what);
        put_json_text(json, "note", words->more);
        put_json_text(json, "remedy",
                      lacks_cause(doubts->profile, words->flag) ? words->remedy : NULL);
        put_json_causes(json, doubts->profile, words->flag);
        put_json_places(json, "where", &doubts->of[i]);
        put_json_close(json, '}');
    }
    put_json_close(json, ']');
}
