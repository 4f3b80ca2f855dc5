/* Ties what was set for a number of a HyEQ script to that number, while the script is edited.
 *
 * Names such as number3 and k_2 go by the order in which the script runs, so an edit may hand them to other
 * numbers. An anchor quotes the script instead. Save puts it in a comment on the `set` line, or
 * by itself for a name that is used but not set:
 *
 *     set gamma = 3.7  % for run.m: gamma = «9.8»
 *     set k_2 = 3  % only for run.m: motor.k = «»
 *     % number3 stands only for f.m: x(2) / «5»
 *
 * On opening, the number that fits gets the line's name, in the whole file. If none fits, or several do, the
 * line is refused. An anchor without "only" is of a number whose name no other had; it may go by that name
 * for as long as this holds. */
#pragma once

#include "model/hy-model.h"

/* For the front end. `quotations`, which it takes, each describe where the parameter is written, in rising
 * detail; of a named one, the first leaves out the value and the second has it. `name` is what the script
 * calls it, or NULL. */
void hy_model_add_quotations(HyModel *model, const HyVariable *parameter, const char *name, GStrv quotations);

/* NULL for a variable that its name is enough for. */
const char *hy_model_anchor(const HyModel *model, const HyVariable *variable);
/* The variable that had this name and anchor (or NULL) in another version of the model; NULL if it is gone.
 */
const HyVariable *hy_model_find_anchored(const HyModel *model, HySlotKind kind, const char *name,
                                         const char *anchor);
/* `successor` is the same .hyarc text after an edit of the script. If a name without an anchor has come to
 * mean another number in it: that text with the anchors of `model`, which the caller frees. Else NULL. */
char *hy_model_anchor_moved_names(const HyModel *model, const HyModel *successor);

/* The anchors of the names in an expression or a list of them, as a floating "a{ss}". */
GVariant *hy_model_anchor_words(const HyModel *model, const char *text);
/* That text with the names that those numbers have in `model`; NULL if one is gone. The caller frees it. */
char *hy_model_follow_words(const HyModel *model, const char *text, GVariant *anchors);
