#include "eval/builtins/hy-arguments.h"

#include "eval/builtins/hy-array.h"

gboolean hy_is_word(const HyCall *call, guint which, const char *word) {
  g_autofree char *text = which < call->n_arguments ? hy_value_text(call->arguments[which]) : NULL;
  return text && g_ascii_strcasecmp(text, word) == 0;
}

gboolean hy_refuse_argument(const HyCall *call, guint which, const char *expected) {
  g_autofree char *found = hy_value_describe(call->arguments[which]);
  return hy_eval_fail(call->ev, _("argument %u of '%s' must be %s, but it is %s"), which + 1,
                      call->builtin->name, expected, found);
}

gboolean hy_refuse_sizes(HyEvaluator *ev, const char *name, const HyValue *a, const HyValue *b) {
  g_autofree char *first = hy_value_describe(a);
  g_autofree char *second = hy_value_describe(b);
  return hy_eval_fail(ev, _("the sizes do not agree for '%s': %s and %s"), name, first, second);
}

gboolean hy_refuse_form(const HyCall *call) {
  const HyBuiltin *builtin = call->builtin;
  return hy_eval_unsupported(call->ev, _("this form of '%s' is not supported; write %s(%s)"), builtin->name,
                             builtin->name, builtin->parameters);
}

gboolean hy_require_square(const HyCall *call, guint which) {
  const HyValue *argument = call->arguments[which];
  return (argument->kind == HY_VALUE_MATRIX && argument->rows == argument->columns && argument->pages == 1) ||
         hy_refuse_argument(call, which, _("a square matrix"));
}

gboolean hy_require_kind(const HyCall *call, guint which, HyValueKind kind) {
  return call->arguments[which]->kind == kind ||
         hy_refuse_argument(call, which,
                            kind == HY_VALUE_CELL     ? _("a cell array")
                            : kind == HY_VALUE_STRUCT ? _("a struct")
                                                      : _("a matrix"));
}

gboolean hy_scalar_argument(const HyCall *call, guint which, HyScalar *scalar) {
  const HyValue *argument = call->arguments[which];
  if (!hy_value_is_scalar(argument)) {
    hy_refuse_argument(call, which, _("one number"));
    return FALSE;
  }
  *scalar = argument->elements[0];
  return TRUE;
}

gboolean hy_whole_number(const HyCall *call, HyScalar a, const char *what, gssize *whole) {
  double number;
  if (!hy_eval_number(call->ev, a, what, &number))
    return FALSE;
  if (number != floor(number)) {
    hy_eval_fail(call->ev, _("'%s' needs a whole number as %s, not %g"), call->builtin->name, what, number);
    return FALSE;
  }
  /* Far past every limit, and safe to add to. */
  *whole = (gssize)CLAMP(number, -1e9, 1e9);
  return TRUE;
}

gboolean hy_whole_argument(const HyCall *call, guint which, const char *what, gssize *whole) {
  HyScalar a;
  return which >= call->n_arguments ||
         (hy_scalar_argument(call, which, &a) && hy_whole_number(call, a, what, whole));
}

gboolean hy_dimension_argument(const HyCall *call, guint which, guint *dimension) {
  gssize whole = hy_first_dimension(call->arguments[0]);
  *dimension = 1;
  if (which < call->n_arguments && hy_value_is_text(call->arguments[which]))
    return hy_refuse_form(call);
  if (!hy_whole_argument(call, which, _("a dimension"), &whole))
    return FALSE;
  if (whole < 1)
    return hy_refuse_argument(call, which, _("a dimension from 1 up"));
  *dimension = whole;
  return TRUE;
}

static gboolean read_extent(const HyCall *call, HyScalar a, gsize size[3], guint *count) {
  gssize extent = 0;
  if (!hy_whole_number(call, a, _("a size"), &extent))
    return FALSE;
  if (*count < 3)
    size[(*count)++] = MAX(extent, 0);
  else if (extent != 1)
    return hy_eval_unsupported(call->ev, _("arrays of more than three dimensions are not supported"));
  return TRUE;
}

gboolean hy_size_arguments(const HyCall *call, guint first, gsize size[3]) {
  guint count = 0;
  size[0] = size[1] = size[2] = 1;
  for (guint which = first; which < call->n_arguments; which++) {
    const HyValue *argument = call->arguments[which];
    if (hy_is_word(call, which, "double") || hy_is_word(call, which, "like"))
      break;
    if (hy_value_is_text(argument))
      return hy_refuse_form(call);
    if (!hy_require_kind(call, which, HY_VALUE_MATRIX))
      return FALSE;
    if (hy_value_count(argument) == 0 && !read_extent(call, hy_number(0), size, &count))
      return FALSE;
    for (gsize i = 0; i < hy_value_count(argument); i++)
      if (!read_extent(call, argument->elements[i], size, &count))
        return FALSE;
  }
  if (count == 1)
    size[1] = size[0];
  return TRUE;
}

char *hy_text_argument(const HyCall *call, guint which) {
  const HyValue *argument = call->arguments[which];
  if (!hy_value_is_text(argument)) {
    hy_refuse_argument(call, which, _("text"));
    return NULL;
  }
  g_autoptr(HyValue) known = hy_eval_known(call->ev, argument, _("text"));
  char *text = known ? hy_value_text(known) : NULL;
  if (known && !text)
    hy_refuse_argument(call, which, _("one line of text"));
  return text;
}

gboolean hy_give_at(HyCall *call, guint which, HyValue *value) {
  gboolean exists = value != NULL;
  if (which < MAX(call->n_results, 1))
    call->results[which] = value;
  else
    hy_value_unref(value);
  return exists;
}

gboolean hy_give(HyCall *call, HyValue *value) {
  return hy_give_at(call, 0, value);
}

gboolean hy_give_scalar(HyCall *call, HyScalar a) {
  return hy_give(call, hy_value_new_scalar(call->ev, a));
}

gboolean hy_give_truth(HyCall *call, gboolean holds) {
  return hy_give(call, hy_value_new_logical(call->ev, hy_number(holds ? 1 : 0)));
}
