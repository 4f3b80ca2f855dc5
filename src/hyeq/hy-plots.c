/* Reads what a script plots of its solutions. Those are never computed while it runs, so this goes by the
 * text: it follows the solver's results through plain assignments and indices into the plotting calls. What
 * it cannot follow it leaves out, and none of it bears on the model. */
#include "hyeq/hy-session.h"

#define MAX_CALLS 64
#define MAX_COLUMNS 16
#define MAX_SHOWN 6
#define MAX_COMPARED 7

typedef enum {
  OTHER,
  TIMES,
  JUMPS,
  COLUMNS, /* of x */
  ARC,     /* an object that has those three */
} Kind;

typedef struct {
  Kind kind;
  guint64 calls; /* a bit for each that it may come from */
  guint count, columns[MAX_COLUMNS];
  gboolean is_scaled;
  gboolean is_overwritten; /* by each pass of a loop that has ended */
} Data;

/* What is in the current axes: along x, y and z. */
typedef struct {
  Data data[3];
  const char *labels[3];
  guint64 calls;
  gboolean has_other_curves; /* which the labels may be meant for */
} Axes;

typedef struct {
  HySession *session;
  HyModel *model;
  guint n_states;
  guint64 own_call;
  GHashTable *variables; /* name → Data */
  GHashTable *visited;   /* HyTree */
  Axes axes;
  const char *plot; /* the kind of view for the script's first plot */
  Data shown, plane;
  guint64 compared;
} Reader;

static void add_column(Data *data, guint column) {
  for (guint i = 0; i < data->count; i++)
    if (data->columns[i] == column)
      return;
  if (data->count < MAX_COLUMNS)
    data->columns[data->count++] = column;
}

static void join(Data *data, const Data *more) {
  data->kind = more->kind;
  data->calls |= more->calls;
  data->is_scaled |= more->is_scaled;
  for (guint i = 0; i < more->count; i++)
    add_column(data, more->columns[i]);
}

/* With no columns listed, it is all of x. */
static guint width_of(const Reader *reader, const Data *data) {
  return data->count > 0 ? data->count : reader->n_states;
}

static gboolean pick(const Reader *reader, const Data *from, const HyAst *index, Data *picked) {
  if (index->kind == HY_AST_MATRIX || index->kind == HY_AST_ROW) {
    for (guint i = 0; i < index->list.count; i++)
      if (!pick(reader, from, index->list.items[i], picked))
        return FALSE;
    return picked->count > 0;
  }
  const HyAst *ends[] = {index, index};
  if (index->kind == HY_AST_RANGE && index->range.step == NULL)
    memcpy(ends, (const HyAst *[]){index->range.first, index->range.last}, sizeof ends);
  guint bounds[2];
  for (guint i = 0; i < 2; i++) {
    double number = ends[i]->kind == HY_AST_NUMBER ? ends[i]->number : 0;
    number = ends[i]->kind == HY_AST_END ? width_of(reader, from) : number;
    if (!hy_is_index(number, width_of(reader, from)))
      return FALSE;
    bounds[i] = (guint)number;
  }
  for (guint k = bounds[0]; k <= bounds[1]; k++)
    add_column(picked, from->count > 0 ? from->columns[k - 1] : k - 1);
  return picked->count > 0;
}

static Data select_columns(const Reader *reader, Data from, const HyAst *index) {
  Data picked = from;
  picked.count = 0;
  return index->kind == HY_AST_COLON ? from : pick(reader, &from, index, &picked) ? picked : (Data){OTHER};
}

static gboolean is_word(const char *word, const char *pattern) {
  return word != NULL && g_regex_match_simple(pattern, word, G_REGEX_CASELESS, 0);
}

/* Of f(…) and of a.f(…). */
static const char *name_of(const HyAst *base) {
  return base->kind == HY_AST_NAME ? base->text : base->kind == HY_AST_FIELD ? base->field.name : NULL;
}

static Data follow(const Reader *reader, const HyAst *node);

static Data follow_index(const Reader *reader, const HyAst *node) {
  const HyAst *base = node->apply.base;
  const HyAstList arguments = node->apply.arguments;
  if (arguments.count == 1 && base->kind == HY_AST_FIELD && is_word(base->field.name, "^(select|slice)$")) {
    Data arc = follow(reader, base->field.base);
    return arc.kind == ARC ? select_columns(reader, arc, arguments.items[0]) : (Data){OTHER};
  }
  if (arguments.count >= 3 && is_word(name_of(base), "^Hybrid(Arc|Solution)$")) {
    Data arc = follow(reader, arguments.items[2]);
    arc.kind = arc.kind == COLUMNS ? ARC : OTHER;
    return arc;
  }
  Data data = follow(reader, base);
  /* One row is a point, and no curve. */
  if (arguments.count == 0 || arguments.items[0]->kind == HY_AST_NUMBER ||
      arguments.items[0]->kind == HY_AST_END || data.kind == ARC)
    return (Data){OTHER};
  return data.kind == COLUMNS && arguments.count == 2 ? select_columns(reader, data, arguments.items[1])
                                                      : data;
}

static Data follow_list(const Reader *reader, HyAstList parts) {
  Data all = {OTHER};
  for (guint i = 0; i < parts.count; i++) {
    Data part = follow(reader, parts.items[i]);
    if (part.kind == OTHER || (i > 0 && part.kind != all.kind))
      return (Data){OTHER};
    join(&all, &part);
  }
  return all;
}

/* As in x(:, 1) / 1000, for another unit. */
static Data follow_product(const Reader *reader, const HyAstChain *chain) {
  Data data = {OTHER};
  for (guint i = 0; i < chain->operands.count; i++) {
    const HyAst *operand = chain->operands.items[i];
    if (operand->kind == HY_AST_NUMBER || (operand->kind == HY_AST_NAME && strcmp(operand->text, "pi") == 0))
      continue;
    if (data.kind != OTHER || !hy_operator_is(chain->operators[0], HY_GROUP_PRODUCT) ||
        (data = follow(reader, operand)).kind == OTHER)
      return (Data){OTHER};
  }
  data.is_scaled = TRUE;
  return data;
}

static Data follow(const Reader *reader, const HyAst *node) {
  switch (node->kind) {
  case HY_AST_NAME: {
    const Data *data = g_hash_table_lookup(reader->variables, node->text);
    return data != NULL ? *data : (Data){OTHER};
  }
  case HY_AST_FIELD: {
    Data data = follow(reader, node->field.base);
    const char *name = data.kind == ARC ? node->field.name : "";
    data.kind = g_str_equal(name, "t")   ? TIMES
                : g_str_equal(name, "j") ? JUMPS
                : g_str_equal(name, "x") ? COLUMNS
                                         : OTHER;
    return data;
  }
  case HY_AST_APPLY:
    return follow_index(reader, node);
  case HY_AST_MATRIX:
  case HY_AST_ROW:
    return follow_list(reader, node->list);
  case HY_AST_CHAIN:
    return follow_product(reader, &node->chain);
  default:
    return (Data){OTHER};
  }
}

static gboolean is_own(const Reader *reader, const Data *data) {
  return (data->kind == COLUMNS || data->kind == ARC) && (data->calls & reader->own_call) != 0;
}

static void offer(const Reader *reader, const Data *data, HyNameSource source, const char *text) {
  if (is_own(reader, data) && width_of(reader, data) == 1 && !data->is_scaled)
    hy_names_offer(reader->session, data->count > 0 ? data->columns[0] : 0,
                   (HyStateName){source, text, 0, 1});
}

static void close_axes(Reader *reader) {
  for (guint i = 0; i < 3 && !reader->axes.has_other_curves; i++)
    offer(reader, &reader->axes.data[i], HY_NAMED_BY_AXIS, reader->axes.labels[i]);
  if (reader->axes.calls & reader->own_call)
    reader->compared |= reader->axes.calls & ~reader->own_call;
  reader->axes = (Axes){0};
}

static void put_on_axis(Reader *reader, guint axis, Data data) {
  for (guint i = 0, count = data.count == 0 ? MIN(reader->n_states, MAX_COLUMNS) : 0; i < count; i++)
    add_column(&data, i);
  join(&reader->axes.data[axis], &data);
  reader->axes.calls |= data.is_overwritten ? 0 : data.calls;
}

/* The overview has the arc against j, and against both. */
static void draw_curve(Reader *reader, guint axis, gboolean has_j, const Data *data) {
  put_on_axis(reader, axis, *data);
  if (!is_own(reader, data))
    return;
  if (reader->plot == NULL || (has_j && g_str_equal(reader->plot, "flows")))
    reader->plot = has_j ? "overview" : "flows";
  for (guint i = 0; i < width_of(reader, data); i++)
    add_column(&reader->shown, data->count > 0 ? data->columns[i] : i);
}

static void draw_portrait(Reader *reader, const Data *coordinates, guint count) {
  Data plane = {OTHER};
  for (guint i = 0; i < count; i++) {
    put_on_axis(reader, i, coordinates[i]);
    join(&plane, &coordinates[i]);
  }
  if (is_own(reader, &plane) && plane.count == count && reader->plane.count == 0) {
    reader->plot = reader->plot != NULL ? reader->plot : "phase";
    reader->plane = plane;
  }
}

static const char *text_of(const HyAst *node) {
  return node->kind == HY_AST_CHARS || node->kind == HY_AST_STRING ? node->text : NULL;
}

/* plotFlows(sol), alone or after a builder's select and labels. */
static void draw_arc(Reader *reader, const HyAst *call, Data arc) {
  for (const HyAst *link = call->apply.base;
       link->kind == HY_AST_FIELD && link->field.base->kind == HY_AST_APPLY;
       link = link->field.base->apply.base) {
    const char *method = name_of(link->field.base->apply.base);
    const HyAstList given = link->field.base->apply.arguments;
    if (is_word(method, "^(select|slice)$") && given.count == 1)
      arc = select_columns(reader, arc, given.items[0]);
    for (guint i = 0; is_word(method, "^labels?$") && is_own(reader, &arc) && i < given.count; i++)
      hy_names_offer(reader->session, i, (HyStateName){HY_NAMED_BY_AXIS, text_of(given.items[i]), 0, 1});
  }
  const char *name = name_of(call->apply.base);
  const guint count = arc.kind == ARC ? width_of(reader, &arc) : 0;
  Data coordinates[3] = {arc, arc, arc};
  for (guint i = 0; i < MIN(count, 3); i++) {
    coordinates[i].count = 1;
    coordinates[i].columns[0] = arc.count > 0 ? arc.columns[i] : i;
  }
  if (is_word(name, "phase") && count >= 2)
    draw_portrait(reader, coordinates, MIN(count, 3));
  else if (count > 0)
    draw_curve(reader, 1, is_word(name, "jumps|hybrid"), &arc);
}

static void read_plot(Reader *reader, const HyAst *call) {
  const char *name = name_of(call->apply.base);
  const HyAstList arguments = call->apply.arguments;
  const guint n_axes = is_word(name, "3") ? 3 : 2;
  Data coordinates[3];
  guint count = 0;
  for (guint i = 0; i < arguments.count; i++) {
    const Data data = follow(reader, arguments.items[i]);
    if (data.kind == ARC && arguments.count == 1)
      draw_arc(reader, call, data);
    if ((data.kind == JUMPS && count > 0) || data.kind == ARC || text_of(arguments.items[i]) != NULL ||
        (data.kind == OTHER && count == 0 && arguments.items[i]->kind == HY_AST_NUMBER))
      continue;
    coordinates[count++] = data;
    const gboolean is_over_time = coordinates[0].kind == TIMES || coordinates[0].kind == JUMPS;
    if (count < (is_over_time ? 2 : n_axes))
      continue;
    gboolean is_portrait = TRUE;
    for (guint k = 0; k < count; k++)
      is_portrait &= coordinates[k].kind == COLUMNS && coordinates[k].count == 1;
    if (is_portrait)
      draw_portrait(reader, coordinates, count);
    else if (is_over_time && data.kind == COLUMNS)
      draw_curve(reader, is_word(name, "^plotHybridArc$") ? 2 : 1,
                 coordinates[0].kind == JUMPS || is_word(name, "jumps|hybrid"), &data);
    else if (is_over_time)
      reader->axes.has_other_curves = TRUE;
    count = 0;
  }
}

static gboolean read_statement(const HyAst *statement, gpointer data);

static void read_file(Reader *reader, const HyTree *tree) {
  if (!g_hash_table_add(reader->visited, (gpointer)tree))
    return;
  hy_ast_walk_list(tree->statements, read_statement, reader);
  if (tree->statements.count == 0 && tree->functions.count > 0)
    hy_ast_walk_list(tree->functions.items[0]->function->body, read_statement, reader);
}

static void read_script(Reader *reader, const char *name) {
  g_autofree char *file = g_strconcat(name, ".m", NULL);
  for (guint i = 0; i < reader->model->matlab_trees->len; i++) {
    const HyTree *tree = reader->model->matlab_trees->pdata[i];
    g_autofree char *own = g_path_get_basename(hy_source_name(tree->source));
    if (tree->statements.count > 0 && strcmp(own, file) == 0)
      read_file(reader, tree);
  }
}

static void read_command(Reader *reader, const HyAst *command) {
  const gboolean has_arguments = command->kind == HY_AST_APPLY && command->apply.arguments.count > 0;
  const char *name = name_of(command->kind == HY_AST_APPLY ? command->apply.base : command);
  if (is_word(name, "^(figure|subplot|nexttile|clf|axes|yyaxis)$"))
    close_axes(reader);
  else if (has_arguments && is_word(name, "^[xyz]label$"))
    reader->axes.labels[g_ascii_tolower(name[0]) - 'x'] = text_of(command->apply.arguments.items[0]);
  else if (has_arguments && is_word(name, "^(plot|stairs$|semilog[xy]$|loglog$)"))
    read_plot(reader, command);
  else if (!has_arguments && name != NULL)
    read_script(reader, name);
}

static guint64 calls_within(const Reader *reader, HySpan span) {
  guint64 calls = 0;
  for (guint i = 0; i < MIN(reader->model->solver_calls->len, MAX_CALLS); i++)
    if (hy_is_within(g_array_index(reader->model->solver_calls, HySpan, i), span))
      calls |= (guint64)1 << i;
  return calls;
}

static void assign(Reader *reader, const HyAst *target, Data data) {
  const HyAst *root = hy_ast_root_name(target);
  if (root != NULL && (root != target || data.kind == OTHER))
    g_hash_table_remove(reader->variables, root->text);
  else if (root != NULL)
    g_hash_table_insert(reader->variables, (gpointer)root->text, g_memdup2(&data, sizeof data));
}

/* The solvers give [t, j, x] or [t, x, j], and an object's `solve` gives one arc. */
static void read_results(Reader *reader, HyAstList targets, guint64 calls) {
  const HyAst *third = targets.count > 2 ? hy_ast_root_name(targets.items[2]) : NULL;
  const guint of_state = third != NULL && g_ascii_tolower(third->text[0]) != 'j' ? 2 : targets.count > 1;
  for (guint i = 0; i < targets.count; i++)
    assign(reader, targets.items[i],
           (Data){targets.count == 1 ? ARC
                  : i == 0           ? TIMES
                  : i == of_state    ? COLUMNS
                                     : JUMPS,
                  calls});
  const HyAst *name = hy_ast_root_name(targets.items[of_state]);
  for (guint i = 0; name != NULL && i < MIN(reader->model->call_names->len, MAX_CALLS); i++)
    if ((calls >> i & 1) && reader->model->call_names->pdata[i] == NULL)
      reader->model->call_names->pdata[i] = g_strdup(name->text);
}

static void read_assignment(Reader *reader, const HyAst *statement) {
  const HyAstList targets = statement->assign.targets;
  const guint64 calls = calls_within(reader, statement->span);
  if (calls != 0) {
    read_results(reader, targets, calls);
    return;
  }
  if (statement->assign.value->kind == HY_AST_APPLY)
    read_command(reader, statement->assign.value);
  const Data data = targets.count == 1 ? follow(reader, statement->assign.value) : (Data){OTHER};
  for (guint i = 0; i < targets.count; i++)
    assign(reader, targets.items[i], data);
  if (data.kind == COLUMNS && targets.items[0]->kind == HY_AST_NAME && data.calls == reader->own_call)
    offer(reader, &data, HY_NAMED_AFTERWARDS, targets.items[0]->text);
}

static void mark_overwritten(gpointer name, gpointer value, gpointer calls) {
  Data *data = value;
  data->is_overwritten |= (data->calls & *(const guint64 *)calls) != 0;
}

/* `sim` leaves its results in the variables that the diagram names. */
static gboolean read_sim(Reader *reader, const HyAst *statement) {
  static const Kind kinds[] = {TIMES, JUMPS, COLUMNS};
  const HyAst *call = statement->kind == HY_AST_ASSIGN       ? statement->assign.value
                      : statement->kind == HY_AST_EXPRESSION ? statement->value
                                                             : NULL;
  if (call == NULL || call->kind != HY_AST_APPLY || g_strcmp0(name_of(call->apply.base), "sim") != 0)
    return FALSE;
  const guint64 calls = calls_within(reader, statement->span);
  for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
    if (reader->session->logs[i] != NULL)
      g_hash_table_insert(reader->variables, (gpointer)reader->session->logs[i],
                          g_memdup2(&(Data){calls != 0 ? kinds[i] : OTHER, calls}, sizeof(Data)));
  return TRUE;
}

static gboolean read_statement(const HyAst *statement, gpointer data) {
  Reader *reader = data;
  if (read_sim(reader, statement))
    return FALSE;
  if (statement->kind == HY_AST_ASSIGN)
    read_assignment(reader, statement);
  else if (statement->kind == HY_AST_EXPRESSION)
    read_command(reader, statement->value);
  if (statement->kind != HY_AST_FOR)
    return hy_ast_has(statement, HY_AST_HOLDS_STATEMENTS);
  hy_ast_walk_list(statement->loop.body, read_statement, reader);
  g_hash_table_foreach(reader->variables, mark_overwritten,
                       &(guint64){calls_within(reader, statement->span)});
  return FALSE;
}

static void set_columns(const Reader *reader, const char *key, const Data *data) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < MIN(data->count, MAX_SHOWN); i++)
    g_string_append_printf(text, "%sx(%u)", i > 0 ? ", " : "", data->columns[i] + 1);
  if (data->count > 0 && reader->n_states > 1)
    hy_view_setup_set(reader->model->view, key, text->str);
}

static void set_name(const Reader *reader, const char *key, guint call) {
  const GPtrArray *names = reader->model->call_names;
  gboolean is_unique = names->pdata[call] != NULL;
  for (guint i = 0; i < names->len; i++)
    is_unique &= i == call || g_strcmp0(names->pdata[i], names->pdata[call]) != 0;
  g_autofree char *name = is_unique ? g_strdup(names->pdata[call]) : g_strdup_printf(_("Call %u"), call + 1);
  hy_view_setup_set(reader->model->view, key, name);
}

static void set_view(const Reader *reader) {
  hy_view_setup_set(reader->model->view, "plot", reader->plot);
  set_columns(reader, "show", reader->shown.count > 0 ? &reader->shown : &reader->plane);
  set_columns(reader, "phase", &reader->plane);
  if (reader->compared != 0)
    set_name(reader, "name", reader->model->call - 1);
  for (guint call = 0, run = 2; call < MAX_CALLS && run < 2 + MAX_COMPARED; call++) {
    if (!(reader->compared >> call & 1))
      continue;
    g_autofree char *key = g_strdup_printf("run%u", run), *name_key = g_strdup_printf("name%u", run++);
    g_autofree char *value = g_strdup_printf("call = %u", call + 1);
    hy_view_setup_set(reader->model->view, key, value);
    set_name(reader, name_key, call);
  }
}

void hy_read_plots(HySession *session, HyModel *model) {
  g_autoptr(GHashTable) variables = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
  Reader reader = {session,
                   model,
                   ((const HyVariable *)model->system->states.variables->pdata[0])->rows,
                   model->call <= MAX_CALLS ? (guint64)1 << (model->call - 1) : 0,
                   variables,
                   visited};
  g_ptr_array_set_size(model->call_names, (int)model->solver_calls->len);
  /* The main file, and then any function that both solves and plots. */
  for (guint i = 0; i < model->matlab_trees->len; i++) {
    const HyTree *tree = model->matlab_trees->pdata[i];
    if (i == 0 || calls_within(&reader, (HySpan){tree->source, 0, G_MAXUINT}) != 0)
      read_file(&reader, tree);
    close_axes(&reader);
    g_hash_table_remove_all(variables);
  }
  set_view(&reader);
}
