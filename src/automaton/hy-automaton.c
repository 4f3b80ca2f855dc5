#include "automaton/hy-automaton.h"

#include <glib/gi18n-lib.h>

#include "automaton/hy-captions-private.h"
#include "equations/hy-equations.h"

static void clear_node(gpointer data) {
  HyAutomatonNode *node = data;
  g_array_unref(node->caption.lines);
  g_free(node->values);
}

static void clear_edge(gpointer data) {
  g_array_unref(((HyAutomatonEdge *)data)->caption.lines);
}

/* As in a plot that is coloured by the mode variable. Where several vary, no plot has a colour for the mode.
 */
static guint palette_entry(const HyModes *modes, guint index) {
  const HyMode *mode = modes->modes->pdata[index];
  double value = 0;
  guint n_varying = 0;
  for (guint i = 0; i < modes->slots->len; i++) {
    guint slot = g_array_index(modes->slots, guint, i);
    gboolean varies = hy_modes_vary(modes, slot);
    value = varies || modes->slots->len == 1 ? mode->values[slot] : value;
    n_varying += varies;
  }
  return hy_palette_entry_of_mode(n_varying > 1 ? index : value);
}

/* Adds it if it is new. */
static guint end_mark(HyAutomaton *automaton, HyCaptioner *captioner, guint stop) {
  const char *label = g_array_index(captioner->modes->model->system->stops, HyStop, stop).label;
  for (guint i = 0; i < automaton->nodes->len; i++)
    if (g_strcmp0(g_array_index(automaton->nodes, HyAutomatonNode, i).stop, label) == 0)
      return i;
  HyAutomatonNode node = {hy_caption_of_end(captioner, stop), .stop = label};
  g_array_append_val(automaton->nodes, node);
  return automaton->nodes->len - 1;
}

static void add_mode(HyAutomaton *automaton, HyModes *modes, guint index, HyMath *math) {
  HyMode *mode = modes->modes->pdata[index];
  g_auto(HyCaptioner) captioner;
  hy_captioner_init(&captioner, modes, mode, math);
  HyAutomatonNode node = {hy_caption_of_mode(&captioner), g_new(double, modes->slots->len + 1),
                          palette_entry(modes, index)};
  for (guint i = 0; i < modes->slots->len; i++)
    node.values[i] = mode->values[g_array_index(modes->slots, guint, i)];
  g_array_index(automaton->nodes, HyAutomatonNode, index) = node;
  for (guint i = 0; i < mode->transitions->len; i++) {
    const HyTransition *transition = &g_array_index(mode->transitions, HyTransition, i);
    HyAutomatonEdge edge = {hy_caption_of_transition(&captioner, transition), index, transition->to,
                            transition->kind == HY_BLOCK_ZENO ? HY_EDGE_ZENO : HY_EDGE_JUMP,
                            hy_modes_block_number(modes->model->system, transition->kind, transition->block)};
    g_array_append_val(automaton->edges, edge);
  }
  for (guint i = 0; i < mode->stops->len; i++) {
    guint stop = g_array_index(mode->stops, guint, i);
    HyAutomatonEdge edge = {hy_caption_of_stop(&captioner, stop), index,
                            end_mark(automaton, &captioner, stop), HY_EDGE_STOP, HY_NO_BLOCK};
    g_array_append_val(automaton->edges, edge);
  }
}

static char *note_of(const HyModes *modes) {
  if (modes->is_partial)
    return g_strdup_printf(_("More than %d modes or %d edges: these are the first that the solution visits."),
                           HY_AUTOMATON_MAX_MODES, HY_AUTOMATON_MAX_EDGES);
  return hy_modes_have_mass(modes) ? g_strdup(_("The mass matrix, which multiplies the rates, is not shown."))
                                   : NULL;
}

static HyAutomaton *derive(HyModel *model, HyInputs *inputs, const HyArc *arc) {
  g_autoptr(HyModes) modes = hy_modes_find(model, inputs, arc);
  g_autoptr(HyMath) math = hy_equations_new_math(model);
  HyAutomaton *automaton = g_atomic_rc_box_new(HyAutomaton);
  *automaton = (HyAutomaton){g_array_ref(modes->slots),
                             g_array_new(FALSE, TRUE, sizeof(HyAutomatonNode)),
                             g_array_new(FALSE, FALSE, sizeof(HyAutomatonEdge)),
                             note_of(modes),
                             hy_model_ref(model),
                             hy_inputs_ref(inputs),
                             arc->n_rows};
  g_array_set_clear_func(automaton->nodes, clear_node);
  g_array_set_clear_func(automaton->edges, clear_edge);
  g_array_set_size(automaton->nodes, modes->modes->len);
  for (guint i = 0; i < modes->modes->len; i++)
    add_mode(automaton, modes, i, math);
  return automaton;
}

HyAutomaton *hy_automaton_get(HyModel *model, HyInputs *inputs, const HyArc *arc) {
  static GMutex lock;
  static HyAutomaton *last;
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  if (last == NULL || last->model != model || last->inputs != inputs || last->n_rows != arc->n_rows) {
    g_clear_pointer(&last, hy_automaton_unref);
    last = derive(model, inputs, arc);
  }
  return g_atomic_rc_box_acquire(last);
}

static void clear_automaton(gpointer data) {
  HyAutomaton *automaton = data;
  g_array_unref(automaton->slots);
  g_array_unref(automaton->nodes);
  g_array_unref(automaton->edges);
  g_free(automaton->note);
  hy_model_unref(automaton->model);
  hy_inputs_unref(automaton->inputs);
}

void hy_automaton_unref(HyAutomaton *automaton) {
  g_atomic_rc_box_release_full(automaton, clear_automaton);
}

int hy_automaton_node_at(const HyAutomaton *automaton, const HyArc *arc, gsize row) {
  const double *state = hy_arc_columns(arc, row);
  for (guint i = 0; i < automaton->nodes->len; i++) {
    const HyAutomatonNode *node = &g_array_index(automaton->nodes, HyAutomatonNode, i);
    gboolean matches = node->stop == NULL;
    for (guint k = 0; matches && k < automaton->slots->len; k++)
      matches = node->values[k] == round(state[g_array_index(automaton->slots, guint, k)]);
    if (matches)
      return (int)i;
  }
  return -1;
}

int hy_automaton_edge_at(const HyAutomaton *automaton, const HyArc *arc, gsize jump) {
  int from = hy_automaton_node_at(automaton, arc, arc->jump_rows[jump]);
  int to = hy_automaton_node_at(automaton, arc, arc->jump_rows[jump] + 1);
  for (guint i = 0; i < automaton->edges->len; i++) {
    const HyAutomatonEdge *edge = &g_array_index(automaton->edges, HyAutomatonEdge, i);
    if ((int)edge->from == from && (int)edge->to == to && edge->block == arc->jump_blocks[jump])
      return (int)i;
  }
  return -1;
}

static gboolean is_heading(const HyCaptionLine *line) {
  return line->role == HY_CAPTION_NAME || line->role == HY_CAPTION_VALUES;
}

static char *node_name(const HyAutomaton *automaton, guint index) {
  const GArray *lines = g_array_index(automaton->nodes, HyAutomatonNode, index).caption.lines;
  GString *name = g_string_new(NULL);
  for (guint i = 0; i < lines->len && is_heading(&g_array_index(lines, HyCaptionLine, i)); i++)
    g_string_append_printf(name, i == 0 ? "%s" : " (%s)",
                           g_array_index(lines, HyCaptionLine, i).term->text->str);
  if (name->len == 0)
    g_string_append_printf(name, "%u", index + 1);
  return g_string_free(name, FALSE);
}

static void append_lines(GString *text, const GArray *lines, gboolean with_heading) {
  const char *gap = " ";
  for (guint i = 0; i < lines->len; i++) {
    const HyCaptionLine *line = &g_array_index(lines, HyCaptionLine, i);
    if (with_heading || !is_heading(line)) {
      g_string_append_printf(text, "%s%s", gap, line->term->text->str);
      gap = "; ";
    }
  }
  g_string_append(text, ".\n");
}

char *hy_automaton_describe(const HyAutomaton *automaton) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < automaton->nodes->len; i++) {
    const HyAutomatonNode *node = &g_array_index(automaton->nodes, HyAutomatonNode, i);
    if (node->stop != NULL)
      continue;
    g_autofree char *name = node_name(automaton, i);
    g_string_append_printf(text, i == 0 ? _("Initial mode %s:") : _("Mode %s:"), name);
    append_lines(text, node->caption.lines, FALSE);
    for (guint k = 0; k < automaton->edges->len; k++) {
      const HyAutomatonEdge *edge = &g_array_index(automaton->edges, HyAutomatonEdge, k);
      if (edge->from != i)
        continue;
      g_autofree char *target = node_name(automaton, edge->to);
      if (edge->to == i)
        g_string_append(text, _("Loop:"));
      else
        g_string_append_printf(text, edge->kind == HY_EDGE_STOP ? _("Stop, %s:") : _("To %s:"), target);
      append_lines(text, edge->caption.lines, TRUE);
    }
  }
  g_string_append(text, automaton->note != NULL ? automaton->note : "");
  return g_strchomp(g_utf8_normalize(text->str, -1, G_NORMALIZE_NFC));
}
