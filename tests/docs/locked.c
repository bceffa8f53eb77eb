/* Expands the lock that a settings header gives, as the library does. */
/* board: model-m55 */
#include <cyclet/port.h>

#ifdef CYCLET_LOCK
void locked(void)
{
    uintptr_t key = CYCLET_LOCK();

    CYCLET_UNLOCK(key);
}
#endif
