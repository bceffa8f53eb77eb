/* The list of contexts, and walking their trees. */
#include "session.h"

struct cyclet_frame *cyclet_frame_make(void)
{
    return cyclet_pool_take(CYCLET_BLOCK_FRAME, cyclet_session.frame_size);
}

bool cyclet_frame_deepen(struct cyclet_frame *top)
{
    if (top->inner)
        return true;

    struct cyclet_frame *frame = cyclet_frame_make();
    if (!frame)
        return false;
    frame->outer = top;
    frame->depth = (uint16_t)(top->depth + 1);

    uintptr_t key = CYCLET_LOCK();
    if (!top->inner) { /* or an unmarked handler got there first */
        top->inner = frame;
        frame = NULL;
    }
    CYCLET_UNLOCK(key);
    cyclet_pool_give(CYCLET_BLOCK_FRAME, frame);
    return true;
}

void cyclet_frame_wipe(struct cyclet_frame *frame)
{
    uint32_t draws = cyclet_session.plan.pass_count > 1 ? CYCLET_FRAME_DRAWS : 0;

    frame->hinder = frame->outer ? 0 : CYCLET_FRAME_IDLE | draws;
    cyclet_clear(&frame->rare, cyclet_session.frame_size - offsetof(struct cyclet_frame, rare));
}

bool cyclet_stack_init(struct cyclet_stack *stack, struct cyclet_node *root)
{
    struct cyclet_frame *base = cyclet_frame_make();

    if (!base)
        return false;
    stack->base = stack->top = base;
    base->node = root;
    base->closer = (uintptr_t)base;
    cyclet_frame_wipe(base);
    return true;
}

bool cyclet_context_init(struct cyclet_context *context, const char *name, unsigned kind)
{
    context->root.name = name;
    context->kind = (uint8_t)kind;
    return cyclet_stack_init(&context->stack, &context->root);
}

void cyclet_context_publish(struct cyclet_context *context)
{
    uintptr_t key = cyclet_hold();
    struct cyclet_context *last = cyclet_session.last_context;

    if (last)
        CYCLET_PUT(last->next, context);
    else
        CYCLET_PUT(cyclet_session.contexts, context);
    cyclet_session.last_context = context;
    cyclet_release(key);
}

void cyclet_cursor_open(struct cyclet_cursor *cursor)
{
    uintptr_t key = cyclet_hold();

    cyclet_session.readers++;
    cursor->context = cyclet_session.contexts;
    cyclet_release(key);
    cursor->node = cursor->context ? &cursor->context->root : NULL;
    cursor->depth = 0;
}

bool cyclet_cursor_next(struct cyclet_cursor *cursor)
{
    while (cursor->context) {
        struct cyclet_node *node = cursor->node;
        struct cyclet_node *child = CYCLET_GET(node->first);

        if (child) {
            cursor->node = child;
            cursor->depth++;
            return true;
        }
        for (; node->parent; node = node->parent, cursor->depth--) {
            cursor->node = CYCLET_GET(node->sibling);
            if (cursor->node != CYCLET_GET(node->parent->first))
                return true;
        }
        cursor->context = CYCLET_GET(cursor->context->next);
        cursor->node = cursor->context ? &cursor->context->root : NULL;
    }
    return false;
}

void cyclet_cursor_close(void)
{
    uintptr_t key = cyclet_hold();

    cyclet_session.readers--;
    cyclet_release(key);
}
