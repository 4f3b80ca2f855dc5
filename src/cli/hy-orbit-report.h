/* An orbit and its branch in the summary. `branch` may be NULL, and `name` is its parameter's. The caller
 * frees each result. */
#pragma once

#include "orbit/hy-branch.h"

/* What should not go unread, even where only JSON is asked for. */
GStrv hy_orbit_report_notes(const HyOrbit *orbit, const HyBranch *branch, const char *name);
char *hy_orbit_report_words(const HyOrbit *orbit, const HyBranch *branch, const char *name);
/* Members for the arc's JSON, which has `jump_count` and `x0` already. */
char *hy_orbit_report_json(const HyOrbit *orbit, const HyBranch *branch, GStrv notes);
