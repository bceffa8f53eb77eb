/* The page around the tables. Its script draws the pictures from the JSON report. */
#include "write/report.h"

static const unsigned char style[] = {
#include "html.css.inc"
};

static const unsigned char script[] = {
#include "html.js.inc"
};

void html_begin(FILE *out, const char *title)
{
    fprintf(out,
            "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
            "<meta name=viewport content=\"width=device-width\">\n<title>%s</title>\n<style>\n",
            title);
    fwrite(style, 1, sizeof style, out);
    fputs("</style>\n<body>\n", out);
}

static void put_data(FILE *out, const char *id, const struct view *view)
{
    fprintf(out, "<script type=application/json id=%s>\n", id);
    report_json(out, view);
    fputs("</script>\n", out);
}

void html_end(FILE *out, const struct view *view, const struct view *old)
{
    put_data(out, "report", view);
    if (old)
        put_data(out, "old", old);
    fputs("<script>\n", out);
    fwrite(script, 1, sizeof script, out);
    fputs("</script>\n</body>\n</html>\n", out);
}
