/* Makes Windows treat a command as Unix does. Elsewhere it does nothing. */
#pragma once

/* Afterwards the arguments and the console are UTF-8, and the standard streams carry bytes unchanged. */
void hy_console_init(int *argc, char ***argv);
