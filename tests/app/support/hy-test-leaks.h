#pragma once

/* Under the leak checker, passes over the two leaks of GTK and GLib that no suppression can name: their
 * libraries have no frame pointers, so the stack of each allocation ends at g_malloc(). */
void hy_test_excuse_library_leaks(void);
