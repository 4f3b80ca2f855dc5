/* One run of a set-up, up to the solver call that gives the model. Literals start as parameters. One that
 * turns out to set a size or an index is pinned, and the set-up is run again with it as a constant. */
#pragma once

#include "eval/hy-host.h"
#include "expr/hy-walk.h"
#include "hyeq/hy-search.h"
#include "model/hy-model-builder.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define HY_MAX_SET_UP_STEPS (20u * 1000 * 1000)
#define HY_MAX_SET_UP_NODES (2u * 1000 * 1000)

/* What one run tells the next. */
typedef struct {
  GHashTable *sites;
  gboolean is_all;      /* no literal is a parameter */
  GHashTable *resized;  /* names of the variables that g resizes */
  gboolean keeps_sizes; /* those become state, with their sizes */
} HyPins;

/* A literal, or a draw of random numbers, that may become a parameter. */
typedef struct {
  char *name, *label;
  HyLiteralKind kind;
  gboolean is_minor, is_hidden, is_supplied;
  HyOp distribution; /* HY_OP_CONSTANT for a literal */
  HyValue *numbers, *symbols;
  gsize n_drawn; /* of a draw's numbers; the rest are room for more */
  guint first_slot;
  GPtrArray *sites;
  /* Where it is first met. */
  gboolean is_nameless; /* its name is only a count, as number3 */
  HySpan span;
  const HyAstFunction *function; /* or NULL */
  HySpan maker;                  /* for a property's default, the statement that made the object */
} HyCandidate;

typedef struct {
  HySpan span;
  HyValue *system, *point;
  HyScalar t, j;
  gboolean is_jump_set, is_negated, is_of_part;
  HyScalar membership;     /* for a subsystem: whether the point was in its set at the time */
  GPtrArray *surroundings; /* the value of each shared slot at the time */
} HyStatedAssertion;

/* Where a component of x gets its label from, the worst first. */
typedef enum {
  HY_NAMED_NOWHERE,
  HY_NAMED_BY_START,   /* h0 = 1; x0 = [h0; 0] */
  HY_NAMED_AFTERWARDS, /* h = x(:, 1) */
  HY_NAMED_IN_MAP,     /* h = x(1) */
  HY_NAMED_BY_AXIS,
} HyNameSource;

typedef struct {
  HyNameSource source;
  const char *text;     /* borrowed from a tree or a candidate */
  guint element, count; /* its place in a variable of so many */
  guint depth;
} HyStateName;

/* Random numbers in f, C and D. */
typedef struct {
  HyCandidate *key, *hold; /* or NULL, before the first draw or where they are pinned */
  double usual_hold;
  guint n_signals;
  HySpan first;
} HyNoise;

typedef struct {
  const char *model_path;
  const HyOpenOptions *options;
  HyOpenReport *report;
  HySearch *search;
  HyPins *pins;
  HySlDiagram *opened; /* or NULL: the diagram to solve, so that only its `sim` is a solver call */

  HySpan plain_sim; /* the last `sim` of a diagram with no hybrid block, which is no solver call */
  const HyTree *entry;
  const HyScope *workspace;         /* the entry's variables, which diagrams see */
  HyReason *diagram_edit;           /* the first call of set_param or the like; or NULL */
  const HySlSystem *diagram_system; /* while its maps are evaluated */
  const char *logs[3];              /* as it has them */

  HyGraph *graph;
  HyEvaluator *ev;
  GHashTable *commands; /* name → HyBuiltin */
  GHashTable *findings;
  GHashTable *saved_files; /* path → the struct that `save` would have written there, or UNKNOWN */
  GStrv builtin_names;
  GRegex *setting_commands, *bare_call, *any_call; /* statements that may set variables unseen */
  GRand *random;

  GPtrArray *candidates, *candidate_of_slot;
  GHashTable *candidate_by_key;
  GHashTable *assignment_counts; /* HyAstFunction → how often it assigns each name */
  HyGraph *defaults;             /* constants: what nodes come to with the literals as they are written */
  HyNodeMap default_of_node;
  guint n_settled, n_draws, n_bare, n_noise_tables;
  gsize n_noise_numbers;
  HySpan fixed_draw; /* the first that cannot follow the seed */
  HyNoise noise;
  GArray *state_names; /* HyStateName, by slot, as far as there are any */
  gboolean must_rerun;
  gboolean has_typed_x0;
  gboolean is_of_layout; /* nothing calls the solver, so f.m, g.m, C.m and D.m are taken for the model */

  GPtrArray *skipped, *supplied, *assertions;
  gboolean has_dropped_assertions;
  GPtrArray *unset_globals; /* names, borrowed */
  GArray *calls;            /* HySpan */
  HyReason *lost;           /* why a statement was skipped that might have set any variable */
  HyReason *lost_call;      /* the same for any global, such as one that only the model declares */
  /* The files in which a function was missing, and the first letter of each bare expression in them. */
  GHashTable *expression_statements;
  HySpan failed_load;            /* the last one that has dealt with its own failure */
  HyDiagnostic *dropped_folders; /* or NULL: what may be why a file is not found */

  /* The outcome, once the chosen call is reached. After that the run only counts the later calls. */
  HyModel *model;
  HyDiagnostic *problem;
} HySession;

typedef struct HySim HySim;

/* What a solver call was given; all borrowed. All after x0 may be NULL. */
typedef struct {
  const HyValue *maps[HY_N_MAPS];
  const HyValue *x0, *tspan, *jspan, *rule, *options, *solver, *mass, *system;
  const HyValue *parameters; /* if not NULL, the maps take (x, parameters) instead of (x, t, j) */
  const HySim *sim;          /* if not NULL, all the rest is still to be worked out from a diagram */
  const HySlSystem *diagram; /* from which it has been */
  const HyAst *definitions[HY_N_MAPS]; /* of a diagram's maps, for HyModel */
} HySolverCall;

/* A global or a property that g writes, as part of the state. */
typedef struct {
  char *name;
  guint array, element, array_size; /* `array` is the same for the elements of one variable */
  HyScalar initial, next;
  gboolean is_size; /* it says which of its sizes the variable has */
} HyHidden;

/* f, g, C and D on the session's graph. The state's slots are those of x, and then one for each HyHidden. */
typedef struct {
  guint n_states;
  HyValue *values[HY_N_MAPS]; /* a column, or 0 or 1; or UNKNOWN */
  GArray *hidden;
} HyMaps;

static inline gboolean hy_is_same_place(HySpan a, HySpan b) {
  return a.source == b.source && a.start == b.start;
}

static inline gboolean hy_is_within(HySpan inner, HySpan outer) {
  return inner.source == outer.source && inner.start >= outer.start && inner.end <= outer.end;
}

/* hy-session.c */
void hy_session_start(HySession *session);
void hy_session_clear(HySession *session);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HySession, hy_session_clear)
guint hy_session_chosen_call(const HySession *session);
/* Ends the run. Returns FALSE. */
gboolean hy_session_stop(HySession *session);
/* A file along the path, or NULL; a name with a folder need not exist. The caller frees it. */
char *hy_locate_file(HySession *session, const char *name, gboolean ignore_case);
/* The file that a name such as a.b.c means, with its packages; or NULL. The caller frees it. */
char *hy_locate_by_name(HySession *session, const char *name, const char *extension);
/* A mistake that MATLAB would stop at, and that it would be another model to skip. Unless the script catches
 * it, or only some states lead to it, it ends the run. Returns FALSE. */
gboolean hy_session_reject(HySession *session, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Reports that the model needs what failed for this reason. Returns FALSE. */
gboolean hy_session_lacks(HySession *session, const HyReason *reason);
/* What the user gave for the variable, or NULL. */
HyValue *hy_session_supply(gpointer data, const char *name, const HyReason *reason);
/* Takes `diagnostic`, and fails the evaluator with it. */
gboolean hy_session_fail_with(HySession *session, HyDiagnostic *diagnostic);
/* Ends the evaluator's failure, and makes it the reason why the results are unknown. Returns TRUE. */
gboolean hy_give_unknowns(HyCall *call);
/* Copies them. */
void hy_session_add_commands(HySession *session, const HyBuiltin *commands, gsize count);

/* hy-candidates.c: the host's hooks for literals, whose `data` is the session. */
void hy_candidate_free(HyCandidate *candidate);
HyValue *hy_candidate_for_literal(gpointer data, const HyLiteral *literal, const HyValue *value);
void hy_candidate_rename(gpointer data, const char *name, const HyValue *value);
gboolean hy_candidates_settle(gpointer data, HyScalar *values, gsize count);
double hy_candidates_peek(gpointer data, HyNode node);
gboolean hy_candidates_draw(gpointer data, HyOp distribution, HyScalar *draws, gsize count);
/* One number that no literal stands for. NULL if `site` is pinned. */
HyCandidate *hy_candidate_for_noise(HySession *session, const char *name, const char *label, double number,
                                    gconstpointer site);
/* Pins those behind the newest part of the graph. Returns whether there were any. */
gboolean hy_candidates_pin_newest(HySession *session);

/* hy-quotations.c: for hy_model_add_quotations(). The caller frees them. */
GStrv hy_candidate_quote(const HyCandidate *candidate);

/* Functions for the evaluator, a file for each of these. */
void hy_add_toolbox_functions(HySession *session);
void hy_add_class_support(HySession *session);
void hy_add_odeset(HySession *session);
void hy_add_commands(HySession *session);
void hy_add_ignored_commands(HySession *session);
/* Whether a function that is not supported is a known one, of MATLAB or of a common toolbox. */
gboolean hy_sets_no_global(const char *name);
/* All the arguments, which must be text. The caller frees them. */
GStrv hy_read_words(HyCall *call);
/* Whether a file of the user's with this name, such as a copy of HyEQsolver.m, is passed over. */
gboolean hy_replaces_file(const HyBuiltin *command);
gboolean hy_run_solver_call(HySession *session, const HySolverCall *call);
void hy_stated_assertion_free(HyStatedAssertion *assertion);
/* Whether a reason is only that an input of a composite system is not found yet. */
gboolean hy_is_pending_input(const HyReason *reason);

/* hy-sim.c */
void hy_add_sim(HySession *session);
/* As hy_assemble_model(). */
gboolean hy_assemble_diagram(HySession *session, const HySim *sim);
/* As `sim` with no further arguments. */
gboolean hy_simulate(HySession *session, HySlDiagram *diagram);
/* What `sim` calls the file. The caller frees it. */
char *hy_diagram_name(const char *path);
/* The names of the scripts that its callbacks would run. The caller frees them. */
GStrv hy_scripts_of_callbacks(HySearch *search, const HySlDiagram *diagram);

/* hy-load.c */
gboolean hy_run_load(HyCall *call);
/* Writes nothing, but a later `load` of that file must not read what an earlier run has left on the disk. */
void hy_remember_save(HyCall *call);
/* Makes unknown the variables whose names match, or all of them for NULL. */
void hy_forget_variables(HySession *session, const HyReason *reason, const GRegex *affected);

/* hy-maps.c */
gboolean hy_evaluate_maps(HySession *session, const HySolverCall *call, guint n_states, HyMaps *maps);
void hy_maps_clear(HyMaps *maps);

/* hy-call-options.c: the options of a call, as words or as nodes of the session's graph. */
typedef struct {
  char *words[HY_N_OPTIONS];
  HyValue *values[HY_N_OPTIONS];
} HyCallOptions;

gboolean hy_read_call_options(HySession *session, const HySolverCall *call, guint n_states,
                              HyCallOptions *options);
void hy_call_options_clear(HyCallOptions *options);

/* hy-noise.c: rand and its like in f, C and D are signals of t, each value of which is held for a time. */
void hy_noise_choose_hold(HySession *session, const HyCallOptions *options);
gboolean hy_noise_draw(HySession *session, HyOp distribution, HyScalar *draws, gsize count);
/* Tells the model, if it has come to need the noise. */
void hy_noise_note(const HySession *session, HyModel *model);

/* hy-state-names.c */
void hy_names_offer(HySession *session, guint slot, HyStateName name);
void hy_names_note_part(gpointer data, const char *name, const HyValue *value, guint depth);
/* Gives the components of x their labels. */
void hy_names_apply(const HySession *session, HyModel *model);

/* hy-plots.c: names the model's solver calls, and gives it the view and the labels that the script's plots
 * have. */
void hy_read_plots(HySession *session, HyModel *model);

/* hy-resized.c: a variable that g gives one of a few sizes, as hidden states. */
typedef struct HyResized HyResized;

HyResized *hy_resized_new(HyEvaluator *ev, HyMaps *maps, const HyValue *initial, const char *name,
                          guint array);
void hy_resized_free(HyResized *resized);
/* Takes note of what g leaves in it, and returns its value on those states; NULL if they cannot hold that. */
HyValue *hy_resized_follow(HyResized *resized, const HyValue *after, gboolean *has_grown);

/* hy-assemble.c: sets `session->model`, unless the set-up must be run again or something fails. */
gboolean hy_assemble_model(HySession *session, const HySolverCall *given);
