/* The frame of the page. The words are HTML; the script in html/ draws all the rest. */
#include "write/html_data.h"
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
            "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; "
            "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
            "<meta name=viewport content=\"width=device-width\">\n<title>%s</title>\n<style>\n",
            title);
    fwrite(style, 1, sizeof style, out);
    fputs("</style>\n<body>\n<main>\n<section id=words>\n", out);
}

static void put_data(FILE *out, const char *id, const struct view *view, bool with_timeline)
{
    fprintf(out, "<script type=application/json id=%s>\n", id);
    html_data(out, view, with_timeline);
    fputs("</script>\n", out);
}

void html_end(FILE *out, const struct view *view, const struct view *old)
{
    fputs("</section>\n<noscript>The figures need JavaScript.</noscript>\n</main>\n"
          "<template id=drawing><svg></svg></template>\n",
          out);
    put_data(out, "report", view, true);
    if (old)
        put_data(out, "old", old, false);
    fputs("<script>\n", out);
    fwrite(script, 1, sizeof script, out);
    fputs("</script>\n</body>\n</html>\n", out);
}
