/* Signals, and the effect of Ctrl+C. */
#pragma once

#include "cli/hy-terminal.h"

#include <gio/gio.h>

/* Call before any thread starts. From then on a closed pipe or a full quota is an error like any other. */
void hy_signals_init(void);
/* Between these two calls, the first Ctrl+C or SIGTERM cancels the result, which is borrowed. At any other
 * time it ends the program. */
GCancellable *hy_interrupt_catch(void);
/* The status that goes with the signal, or HY_EXIT_OK if none came. */
HyExit hy_interrupt_release(void);
