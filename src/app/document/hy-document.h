/* What one window shows. Every panel talks to the document, and never to another panel.
 *
 * A window keeps one document for its whole life; opening a model replaces its contents. All of it belongs
 * to the main thread, and what a getter returns is borrowed until the signal that announces its change.
 *
 * Signals, all (HyDocument *, gpointer) unless they say otherwise:
 *   closing              the contents are about to be replaced
 *   opened               other contents came in: file and text are new, and there is no model yet
 *   text-changed         (const char *path) by hy_document_set_text() (NULL) or _set_source_text()
 *   compiled             the newest text has been compiled, well or badly: problem and report are new
 *   model-changed        the model, and with it the settings, are other objects (or NULL)
 *   settings-changed     a value or option changed; follows model-changed too
 *   solution-changed     there is another solution (or NULL)
 *   view-changed::KEY    (const char *key) one key of the view set-up was set or removed
 *   view-postponed       (const char *value) it names a number that the script has lost, and waits for that
 *   anchored             comments were added to the text, which tie its settings to a changed script
 *   cursor-changed       the shared cursor moved, appeared or went
 *   progress             a lasting solve got further
 *   reads-file           (const char *path) returns whether the listener shows data from that file
 *   saving-view          (HyViewSetup *view, const char *path) the listener adds the compared runs to what
 *                        Save writes there, and returns whether it had to leave one out
 *   show-source          (const char *path, guint line, guint column) someone asks to see this place
 *
 * Properties, with notify: file, title, modified, stale, busy, presenting. */
#pragma once

#include <gio/gio.h>

#include "hyeq/hy-open.h"
#include "view/hy-solution.h"

#define HY_TYPE_DOCUMENT (hy_document_get_type())
G_DECLARE_FINAL_TYPE(HyDocument, hy_document, HY, DOCUMENT, GObject)

HyDocument *hy_document_new(void);

/* Opening. None of these asks about unsaved changes. Reading the file is done at once, so that a failure
 * leaves the document as it was; compiling and solving go on in the background. */

/* A .hyarc file, a HyEQ .m file, or a folder of them. */
gboolean hy_document_open_file(HyDocument *self, GFile *file, GError **error);
gboolean hy_document_open_bundled(HyDocument *self, const char *name, GError **error);
/* A template (`file` is NULL), or a draft of `file`. */
void hy_document_open_text(HyDocument *self, const char *text, GFile *file, gboolean modified);

/* NULL for a bundled or new model. */
GFile *hy_document_get_file(HyDocument *self);
/* The bundled model that the text started from, until it is saved as a file; else NULL. */
const char *hy_document_get_bundled_name(HyDocument *self);
/* The model's title, or else the file's name. Never NULL. */
const char *hy_document_get_title(HyDocument *self);

/* Text */

/* That of the file, in UTF-8. Never NULL; "" for a folder. */
const char *hy_document_get_text(HyDocument *self);
/* An edit: marks the document as modified, and compiles. Call it on each keystroke: the newest text wins.
 * What the user has set survives, but for a value whose own default the edit changed. */
void hy_document_set_text(HyDocument *self, const char *text);
/* Unsaved text that stands for another file that the model reads; NULL goes back to what is on the disk. */
void hy_document_set_source_text(HyDocument *self, const char *path, const char *text);
/* Compiles again, as when one of those files has changed. */
void hy_document_recompile(HyDocument *self);
/* `file` now holds `text`, which becomes the document's, and nothing is modified. The solution stays. */
void hy_document_mark_saved(HyDocument *self, GFile *file, const char *text);

/* Whether there is typed text that no file holds: closing should ask. */
gboolean hy_document_get_modified(HyDocument *self);
void hy_document_set_modified(HyDocument *self, gboolean modified);

/* The model */

/* The last that compiled, or NULL. */
HyModel *hy_document_get_model(HyDocument *self);
/* Why the newest text did not compile, or NULL. */
const HyDiagnostic *hy_document_get_problem(HyDocument *self);
/* The files that the newest compile read, and the values that it missed. NULL before the first. */
const HyOpenReport *hy_document_get_report(HyDocument *self);
/* Whether a compile is under way, so that the model and the problem are not yet the newest. */
gboolean hy_document_get_compiling(HyDocument *self);
/* Whether writing there would replace a model, or anything that the window has read. */
gboolean hy_document_would_lose(HyDocument *self, const char *path);
/* Whether the newest text has errors, so that the model and the solution are those of an older one. */
gboolean hy_document_get_stale(HyDocument *self);

/* What HyEQ files leave to the user. Each of these compiles again. */

/* Which of the script's solver calls gives the model, from 1. Choosing the same again does nothing. */
guint hy_document_get_call(HyDocument *self);
void hy_document_choose_call(HyDocument *self, guint call);
/* An expression for a variable that the script could not compute; NULL takes it back. */
void hy_document_supply_value(HyDocument *self, const char *name, const char *text);
/* The initial state, as typed, of a class that no script solves; NULL takes it back. */
void hy_document_supply_initial_state(HyDocument *self, const char *text);
const char *hy_document_get_supplied_initial_state(HyDocument *self);

/* Settings. Each change solves again; several in one turn of the main loop solve once. */

/* NULL without a model. */
const HySettings *hy_document_get_settings(HyDocument *self);
/* The numbers that the settings give, ahead of the solution. NULL without a model, or if they give none. */
HyInputs *hy_document_get_inputs(HyDocument *self);
/* Why the settings give no numbers, or NULL. */
const char *hy_document_get_inputs_error(HyDocument *self);
/* Whether the seed matters: the model draws numbers or has noise, or an option leaves a choice to chance. */
gboolean hy_document_is_random(HyDocument *self);
void hy_document_set_value(HyDocument *self, HySlotKind kind, guint slot, double value);
void hy_document_unset_value(HyDocument *self, HySlotKind kind, guint slot);
/* A value that makes no sense changes nothing. */
gboolean hy_document_set_option(HyDocument *self, HyOption option, HyOptionValue value, GError **error);
void hy_document_unset_option(HyDocument *self, HyOption option);
/* Takes a copy of all of them, carried over if they are for another system. NULL resets everything. */
void hy_document_set_settings(HyDocument *self, const HySettings *settings);

/* The solution */

/* The latest, or NULL. It may belong to an older model than hy_document_get_model(): use its own. */
HySolution *hy_document_get_solution(HyDocument *self);
/* Whether a compile or a solve is under way or due. Once this is false, the solution is the newest. */
gboolean hy_document_get_busy(HyDocument *self);
/* FALSE unless a solve has lasted long enough to report. */
gboolean hy_document_get_progress(HyDocument *self, double *t, double *j);
/* Ends the solve; the arc so far becomes the solution. */
void hy_document_cancel(HyDocument *self);
/* Blocks for at most `patience` microseconds to take in what is under way, so that a quick solve is shown
 * in the same frame as the change that caused it. */
void hy_document_settle(HyDocument *self, GTimeSpan patience);

/* The view set-up: text under text keys, which the plots define. It is read from the model on opening and
 * where an edit changes it, set by lesson steps, and written by Save. */

/* NULL where the key is not set. */
const char *hy_document_get_view(HyDocument *self, const char *key);
/* NULL removes the key. Setting the value that it has does nothing. */
void hy_document_set_view(HyDocument *self, const char *key, const char *value);
/* Sorted. The caller frees it. */
GStrv hy_document_dup_view_keys(HyDocument *self);

/* The user's choices: what is set on top of the model's text, in the settings, the view and the values for
 * HyEQ files. They are the document's part of a workspace (see hy-workspace.h). */

/* Adds its entries. What is set while the choices are aside is left out. */
void hy_document_store_choices(HyDocument *self, GVariantDict *workspace);
/* Call once the document is opened. The settings and the view follow with the first model. */
void hy_document_restore_choices(HyDocument *self, GVariant *workspace);
/* Whether there are any, other than which plot is in front. */
gboolean hy_document_has_choices(HyDocument *self);
void hy_document_reset_choices(HyDocument *self);
/* While they are aside, as for a lesson, the settings and the view change only for the time being: FALSE
 * brings back those that the user had. */
gboolean hy_document_get_choices_aside(HyDocument *self);
void hy_document_set_choices_aside(HyDocument *self, gboolean aside);

/* The cursor: a point of hybrid time that every plot and the scene mark. It stays through a new solution,
 * so it may lie off the arc: take the nearest point. */

typedef enum {
  HY_CURSOR_NONE,
  HY_CURSOR_POINTER,  /* under the mouse, or a chosen row of the jump table */
  HY_CURSOR_PLAYBACK, /* playing or paused */
} HyCursorKind;

/* The pointer's while there is one, else playback's. `t` and `j` may be NULL. */
HyCursorKind hy_document_get_cursor(HyDocument *self, double *t, double *j);
/* That of one kind alone; FALSE if there is none. */
gboolean hy_document_get_cursor_of(HyDocument *self, HyCursorKind kind, double *t, double *j);
void hy_document_set_cursor(HyDocument *self, HyCursorKind kind, double t, double j);
void hy_document_clear_cursor(HyDocument *self, HyCursorKind kind);

/* Large type and thick lines. The window has the style class "presenting" meanwhile. */
gboolean hy_document_get_presenting(HyDocument *self);
void hy_document_set_presenting(HyDocument *self, gboolean presenting);

/* Opens the editor there. `path` is NULL for the document's own text; lines and columns count from 1. */
void hy_document_show_source(HyDocument *self, const char *path, guint line, guint column);
