/* What the author calls the components of x. These become labels: the state keeps its name, so that saved
 * settings and the columns of exports stay as they are when the script's wording changes. */
#include "hyeq/hy-session.h"

/* An array with more is shown as a table, with no room for labels. */
#define MAX_LABELLED 200

/* A map's own word comes before a helper's, and that for one component before that for several. */
static gboolean is_better(const HyStateName *name, const HyStateName *old) {
  if (name->source != old->source)
    return name->source > old->source;
  return name->depth != old->depth ? name->depth < old->depth : name->count < old->count;
}

/* x1, x_0 and their like say no more than x(1) does. */
static gboolean says_nothing(const char *text) {
  text += strspn(text, "$");
  return g_ascii_tolower(text[0]) == 'x' && text[1 + strspn(text + 1, "0123456789_{}()$ ")] == '\0';
}

void hy_names_offer(HySession *session, guint slot, HyStateName name) {
  if (slot >= MAX_LABELLED || name.text == NULL || says_nothing(name.text))
    return;
  if (slot >= session->state_names->len)
    g_array_set_size(session->state_names, slot + 1);
  if (is_better(&name, &g_array_index(session->state_names, HyStateName, slot)))
    g_array_index(session->state_names, HyStateName, slot) = name;
}

void hy_names_note_part(gpointer data, const char *name, const HyValue *value, guint depth) {
  HySession *session = data;
  /* In zplus = x(2), the name is that of some other component's next value. */
  if (value->kind != HY_VALUE_MATRIX || session->model != NULL || g_str_has_suffix(name, "plus"))
    return;
  guint count = hy_value_count(value);
  for (guint i = 0; i < count; i++)
    if (hy_is_number(value->elements[i]) ||
        hy_graph_op(session->graph, hy_to_node(session->ev, value->elements[i])) != HY_OP_STATE)
      return;
  for (guint i = 0; i < count; i++)
    hy_names_offer(session, hy_graph_slot(session->graph, hy_to_node(session->ev, value->elements[i])),
                   (HyStateName){HY_NAMED_IN_MAP, name, i, count, depth});
}

static char *replace(char *text, const char *pattern, const char *replacement) {
  g_autofree char *old = text;
  g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
  return g_regex_replace(regex, old, -1, 0, replacement, 0, NULL);
}

/* Without what only spaces or styles it. */
static char *label_of_axis(const char *text) {
  char *label = replace(g_strdup(text), "\\\\([hv]?phantom|hspace|fontsize|fontname|color)\\{[^{}]*\\}", "");
  return g_strstrip(replace(label, "\\$\\$", "$"));
}

/* The name as mathematics, as in τ₁ for tau1, if it is a symbol; else as it is written. */
static char *label_of_name(const HyStateName *name, guint number) {
  char *label = g_strdup(name->text);
  if (name->source == HY_NAMED_BY_START)
    label = replace(label, "(?<=.)_?(0|initial|init|ini|int|ic|IC)$", "");
  if (says_nothing(label)) {
    *label = '\0';
    return label;
  }
  if (number > 0) {
    g_autofree char *stem = label;
    label = g_strdup_printf(strpbrk(stem, "_0123456789") != NULL ? "%s(%u)" : "%s%u", stem, number);
  }
  label = replace(
      label,
      "^(alpha|beta|[gG]amma|[dD]elta|epsilon|zeta|eta|[tT]heta|kappa|[lL]ambda|mu|nu|xi|rho|[sS]igma|tau|"
      "[pP]hi|chi|[pP]si|[oO]mega)(?=$|[_(0-9])",
      "\\\\\\1");
  label = replace(label, "^(\\\\[A-Za-z]+|[A-Za-z])(?:_?([0-9]+)|_([A-Za-z0-9]+))(\\(\\d+\\))?$",
                  "$\\1_{\\2\\3}\\4$");
  label = replace(label, "\\{(.)\\}", "\\1");
  return replace(label, "^(\\\\[A-Za-z]+|[A-Za-z])$", "$\\1$");
}

/* Its place in its array; or among its namesakes, as the subsystems of one class have them; or 0. */
static guint number_of(const GArray *names, guint slot) {
  const HyStateName *all = (const HyStateName *)names->data;
  guint n_before = 0, n_namesakes = 0;
  for (guint i = 0; i < names->len; i++)
    if (g_strcmp0(all[i].text, all[slot].text) == 0) {
      n_before += i < slot;
      n_namesakes++;
    }
  if (n_namesakes == all[slot].count || n_namesakes == 1)
    return all[slot].count > 1 ? all[slot].element + 1 : 0;
  return all[slot].count > n_namesakes ? all[slot].element + 1 : n_before + 1;
}

void hy_names_apply(const HySession *session, HyModel *model) {
  HyVariable *x = model->system->states.variables->pdata[0];
  const GArray *names = session->state_names;
  if (x->rows > MAX_LABELLED || x->element_labels != NULL)
    return;
  g_auto(GStrv) labels = g_new0(char *, x->rows + 1);
  gboolean has_any = FALSE;
  for (guint slot = 0; slot < x->rows; slot++) {
    const HyStateName *name = slot < names->len ? &g_array_index(names, HyStateName, slot) : NULL;
    if (name == NULL || name->text == NULL)
      labels[slot] = g_strdup("");
    else
      labels[slot] = name->source == HY_NAMED_BY_AXIS ? label_of_axis(name->text)
                                                      : label_of_name(name, number_of(names, slot));
    has_any |= *labels[slot] != '\0';
  }
  if (has_any)
    x->element_labels = g_steal_pointer(&labels);
}
