#include "probe/link.h"

#include <gio/gio.h>
#include <string.h>

#define MOST_RESENDS 3
#define MOST_EARLY 16
#define INTERRUPT "\x03"

struct link {
    const char *address;
    GSocketConnection *connection;
    GSocket *socket;
    unsigned timeout;
    int64_t deadline;
    GQueue early;   /* packets that came while a send waited to be acknowledged */
    char *received; /* the last that was handed out */
    size_t at, filled;
    char input[4096];
};

static GSocketConnection *connect_to(const char *address, unsigned timeout, GError **error)
{
    g_autoptr(GSocketConnectable) server = g_network_address_parse(address, 0, NULL);
    g_autoptr(GError) cause = NULL;

    if (!server || !g_network_address_get_port(G_NETWORK_ADDRESS(server)) ||
        !*g_network_address_get_hostname(G_NETWORK_ADDRESS(server))) {
        fail(error, FAILURE_FINAL, "--gdb takes a host and a port, as in localhost:3333; not '%s'",
             address);
        return NULL;
    }

    g_autoptr(GSocketClient) client = g_socket_client_new();
    g_socket_client_set_enable_proxy(client, FALSE);
    g_socket_client_set_timeout(client, timeout);

    GSocketConnection *connection = g_socket_client_connect(client, server, NULL, &cause);
    if (!connection)
        fail(error, FAILURE_FINAL, "%s: %s. Is the GDB server running?", address, cause->message);
    return connection;
}

struct link *link_open(const char *address, unsigned timeout, GError **error)
{
    GSocketConnection *connection = connect_to(address, timeout, error);

    if (!connection)
        return NULL;

    struct link *link = g_new0(struct link, 1);
    link->address = address;
    link->connection = connection;
    link->socket = g_socket_connection_get_socket(connection);
    link->timeout = timeout;
    return link;
}

void link_close(struct link *link)
{
    if (!link)
        return;
    g_object_unref(link->connection);
    g_queue_clear_full(&link->early, g_free);
    g_free(link->received);
    g_free(link);
}

static bool hung_up(const struct link *link, GError **error)
{
    return fail(error, FAILURE_FINAL, "%s: the server hung up. Is another debugger using it?",
                link->address);
}

static bool put(struct link *link, const char *text, GError **error)
{
    return g_output_stream_write_all(g_io_stream_get_output_stream(G_IO_STREAM(link->connection)),
                                     text, strlen(text), NULL, NULL, NULL) ||
           hung_up(link, error);
}

/* The next byte, or -1. */
static int get(struct link *link, GError **error)
{
    if (link->at == link->filled) {
        int64_t left = link->deadline - g_get_monotonic_time();

        if (left <= 0 || !g_socket_condition_timed_wait(link->socket, G_IO_IN, left, NULL, NULL)) {
            fail(error, FAILURE_FINAL,
                 "%s: no answer in %u s. Is it a GDB server, and free? A slow one needs --timeout",
                 link->address, link->timeout);
            return -1;
        }

        gssize size = g_socket_receive(link->socket, link->input, sizeof link->input, NULL, NULL);
        if (size <= 0) {
            hung_up(link, error);
            return -1;
        }
        link->at = 0;
        link->filled = (size_t)size;
    }
    return (unsigned char)link->input[link->at++];
}

/* What follows a packet's first byte. NULL with no error means a wrong checksum. */
static char *get_body(struct link *link, GError **error)
{
    g_autoptr(GString) body = g_string_new(NULL);
    bool repeats = false;
    unsigned sum = 0;
    int c;

    while ((c = get(link, error)) >= 0 && c != '#') {
        sum += (unsigned)c;
        for (int more = repeats ? c - 29 : 0; more > 0; more--)
            g_string_append_c(body, body->str[body->len - 1]);
        if (repeats)
            repeats = false;
        else if (c == '*' && body->len)
            repeats = true;
        else
            g_string_append_c(body, (char)c);
        if (body->len > LINK_MOST) {
            fail(error, FAILURE_FINAL, "%s: the server sent a packet of over %d bytes",
                 link->address, LINK_MOST);
            return NULL;
        }
    }

    int high = c < 0 ? c : get(link, error);
    int low = high < 0 ? high : get(link, error);
    if (low < 0 ||
        g_ascii_xdigit_value((char)high) * 16 + g_ascii_xdigit_value((char)low) != (int)(sum % 256))
        return NULL;
    return g_string_free(g_steal_pointer(&body), FALSE);
}

/* Returns '+' or '-' for the server's word on a packet of ours, '$' if it has queued one of the
 * server's, or -1. Notifications, such as OpenOCD's signs of life, are dropped. */
static int get_item(struct link *link, GError **error)
{
    for (unsigned garbled = 0; garbled <= MOST_RESENDS;) {
        int c = get(link, error);

        if (c < 0 || c == '+' || c == '-')
            return c;
        if (c != '$' && c != '%')
            continue;

        g_autofree char *body = get_body(link, error);
        if (*error || (c == '$' && !put(link, body ? "+" : "-", error)))
            return -1;
        if (c == '$' && body) {
            g_queue_push_tail(&link->early, g_steal_pointer(&body));
            return c;
        }
        garbled += c == '$';
    }
    fail(error, FAILURE_FINAL, "%s: the server's packets have wrong checksums", link->address);
    return -1;
}

static void start_exchange(struct link *link)
{
    link->deadline = g_get_monotonic_time() + (int64_t)link->timeout * G_USEC_PER_SEC;
}

bool link_send(struct link *link, const char *packet, GError **error)
{
    unsigned sum = 0;

    for (const char *c = packet; *c; c++)
        sum += (unsigned char)*c;

    g_autofree char *framed = g_strdup_printf("$%s#%02x", packet, sum % 256);
    start_exchange(link);
    for (unsigned sent = 0; sent <= MOST_RESENDS; sent++) {
        int answer = put(link, framed, error) ? '$' : -1;

        while (answer == '$' && link->early.length < MOST_EARLY)
            answer = get_item(link, error);
        if (answer == '+' || answer < 0)
            return answer == '+';
    }
    return fail(error, FAILURE_FINAL, "%s: the server takes no packets", link->address);
}

bool link_interrupt(struct link *link, GError **error)
{
    start_exchange(link);
    return put(link, INTERRUPT, error);
}

const char *link_receive(struct link *link, GError **error)
{
    g_clear_pointer(&link->received, g_free);
    while (!link->early.length)
        if (get_item(link, error) < 0)
            return NULL;
    return link->received = g_queue_pop_head(&link->early);
}

bool link_has_news(struct link *link)
{
    start_exchange(link);
    while (link->at < link->filled && link->input[link->at] == '+')
        link->at++;
    return link->early.length || link->at < link->filled ||
           g_socket_condition_check(link->socket, G_IO_IN);
}
