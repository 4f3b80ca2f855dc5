/* The keys of a view that the command line sets: `--view KEY=VALUE`, and the `--plot-*` flags. */
#pragma once

#include "cli/hy-command-line.h"
#include "view/hy-view.h"

/* Sets them in the order in which they were typed. `flags` gets, for each key, the name of its flag. */
HyExit hy_view_flags_apply(const HyArguments *arguments, HyViewSetup *setup, GHashTable *flags);

/* What `--plot` draws unless it is told otherwise. The caller frees it. */
HyViewSetup *hy_view_flags_plot_defaults(const HyArguments *arguments);
