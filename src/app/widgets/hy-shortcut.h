/* A keyboard shortcut that a part of the window offers. The window binds it, and lists it for the user. */
#pragma once

/* The modifier of most shortcuts. GTK 4 reads "<Primary>" as Control on every system. */
#ifdef __APPLE__
#define HY_PRIMARY "<Meta>"
#define HY_PRIMARY_MASK GDK_META_MASK
#else
#define HY_PRIMARY "<Control>"
#define HY_PRIMARY_MASK GDK_CONTROL_MASK
#endif

/* A table of them ends with an empty entry. `group` and `title` are marked with N_(). */
typedef struct {
  const char *group;
  const char *title;
  const char *accelerators; /* separated by spaces: HY_PRIMARY "s" */
  const char *action;       /* "win.save", or NULL where the part handles the key itself */
} HyShortcut;
