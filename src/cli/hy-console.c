#include "cli/hy-console.h"

#include <glib.h>

#ifdef G_OS_WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>

static UINT code_page;

/* The console belongs to the shell, and outlives us. */
static void restore_code_page(void) {
  SetConsoleOutputCP(code_page);
}

void hy_console_init(int *argc, char ***argv) {
  *argv = g_win32_get_command_line();
  *argc = (int)g_strv_length(*argv);
  for (int descriptor = 0; descriptor < 3; descriptor++)
    _setmode(descriptor, _O_BINARY);
  code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  atexit(restore_code_page);
}
#else
void hy_console_init(int *argc, char ***argv) {}
#endif
