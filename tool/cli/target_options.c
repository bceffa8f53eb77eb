#include "cli/target_options.h"

#include <errno.h>
#include <string.h>

#include "util/complain.h"

struct target_choice target_options;
const char *target_save_path;

bool target_source_open(struct target_source *source, struct choice *choice)
{
    g_autoptr(GError) error = NULL;

    if (!target_options.gdb && (target_options.timeout || target_options.no_resume))
        return !complain("--timeout and --no-resume go with --gdb");
    if (!target_options.gdb && !target_options.ram)
        return true;
    if (!choice->elf)
        return !complain("%s needs --elf, with the program that the target runs",
                         target_options.gdb ? "--gdb" : "--ram");
    target_options.elf = choice->elf;
    source->target = target_open(&target_options, &error);
    if (!source->target)
        return !complain("%s", error->message);
    if (!target_has_addresses(source->target))
        choice->elf = NULL;
    return true;
}

/* The file is made only once there is something to put in it, so a failed read loses nothing. */
static bool save(struct target_source *source, const char *bytes, size_t size, GError **error)
{
    if (!target_save_path)
        return true;
    if (!source->save)
        source->save = fopen(target_save_path, "w");
    return (source->save && fwrite(bytes, 1, size, source->save) == size &&
            !fflush(source->save)) ||
           fail(error, FAILURE_FINAL, "%s: %s", target_save_path, g_strerror(errno));
}

bool target_source_save(struct target_source *source, const char *bytes, size_t size)
{
    g_autoptr(GError) error = NULL;

    return save(source, bytes, size, &error) || !complain("%s", error->message);
}

bool target_source_fetch(struct target_source *source, GError **error)
{
    GString *dump = target_read(source->target, error);

    if (!dump)
        return false;
    if (source->dump)
        g_string_free(source->dump, TRUE);
    source->dump = dump;
    source->given = 0;
    return save(source, dump->str, dump->len, error);
}

ssize_t target_source_read(void *user, int fd, char *bytes, size_t size)
{
    struct target_source *source = user;

    (void)fd;
    if (!source->dump)
        return 0;
    size = MIN(size, source->dump->len - source->given);
    memcpy(bytes, source->dump->str + source->given, size);
    source->given += size;
    return (ssize_t)size;
}

bool target_source_close(struct target_source *source)
{
    target_close(source->target);
    if (source->dump)
        g_string_free(source->dump, TRUE);
    return !source->save || !fclose(source->save) ||
           !complain("%s: %s", target_save_path, g_strerror(errno));
}

const char *target_source_name(void)
{
    return target_options.gdb ? target_options.gdb : "the image";
}
