/* The problems of a view that show only against a model, the disk or the installed fonts. */
#pragma once

#include "view/hy-derived.h"

/* All of the view's problems (HyViewProblem), for drawing an arc like that of `origin`, which may have no
 * rows. `solution` is NULL for a table. This compiles expressions, which may take long. */
GPtrArray *hy_view_check(const HyView *view, const HySolution *solution, const HyArcOrigin *origin);

/* Appends the paths of the tables that the model's views compare it with. The array must free them. */
void hy_model_list_compared_tables(const HyModel *model, GPtrArray *paths);

/* Adds to the model's warnings, for its own view and those of its steps. Call it before the model is shared.
 */
void hy_model_check_views(HyModel *model);
