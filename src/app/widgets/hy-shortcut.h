/* A keyboard shortcut that a part of the window offers. The window binds it, and lists it for the user. */
#pragma once

/* A table of them ends with an empty entry. `group` and `title` are marked with N_(). */
typedef struct {
  const char *group;
  const char *title;
  const char *accelerators; /* separated by spaces: "<Control>s" */
  const char *action;       /* "win.save", or NULL where the part handles the key itself */
} HyShortcut;
