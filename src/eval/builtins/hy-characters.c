/* Comparing, joining and changing text. */
#include "eval/builtins/hy-characters.h"

#include "base/hy-number.h"
#include "eval/builtins/hy-arguments.h"
#include "eval/builtins/hy-array.h"

static HyScalar with_case(HyEvaluator *ev, HyScalar a, int is_upper) {
  HyScalar first = hy_number(is_upper ? 'a' : 'A'), last = hy_number(is_upper ? 'z' : 'Z');
  if (hy_is_number(a))
    return a.number >= 0 && a.number <= 0x10FFFF
               ? hy_number((is_upper ? g_unichar_toupper : g_unichar_tolower)((gunichar)a.number))
               : a;
  HyScalar changes =
      hy_binary(ev, HY_OP_AND, hy_binary(ev, HY_OP_GE, a, first), hy_binary(ev, HY_OP_LE, a, last));
  return hy_select(ev, changes, hy_add(ev, a, hy_number(is_upper ? 'A' - 'a' : 'a' - 'A')), a);
}

/* Of the first `length` characters, or of the whole where that is negative. */
static HyScalar compare_text(HyEvaluator *ev, const HyValue *a, const HyValue *b, gboolean ignores_case,
                             gssize length) {
  /* A word that the state chooses is compared case by case, without running anything again. */
  if (a->kind == HY_VALUE_EITHER)
    return hy_select(ev, a->condition, compare_text(ev, a->if_true, b, ignores_case, length),
                     compare_text(ev, a->if_false, b, ignores_case, length));
  if (b->kind == HY_VALUE_EITHER)
    return compare_text(ev, b, a, ignores_case, length);
  if (a->kind == HY_VALUE_UNKNOWN || b->kind == HY_VALUE_UNKNOWN)
    return hy_fault(ev, _("a text that is compared here could not be computed"));
  if (!hy_value_is_text(a) || !hy_value_is_text(b))
    return hy_number(0);
  gsize count = length < 0 ? hy_value_count(a) : MIN((gsize)length, hy_value_count(a));
  gsize other_count = length < 0 ? hy_value_count(b) : MIN((gsize)length, hy_value_count(b));
  HyScalar same = hy_number(count == other_count && (count == 0 || a->rows == b->rows));
  for (gsize i = 0; i < count && !hy_is_zero(same); i++) {
    HyScalar first = ignores_case ? with_case(ev, a->elements[i], FALSE) : a->elements[i];
    HyScalar second = ignores_case ? with_case(ev, b->elements[i], FALSE) : b->elements[i];
    same = hy_binary(ev, HY_OP_AND, same, hy_binary(ev, HY_OP_EQ, first, second));
  }
  return same;
}

HyScalar hy_same_text(HyEvaluator *ev, const HyValue *a, const HyValue *b) {
  return compare_text(ev, a, b, FALSE, -1);
}

static const HyValue *text_at(const HyValue *a, gsize index) {
  return a->kind != HY_VALUE_CELL ? a : a->items[hy_value_count(a) == 1 ? 0 : index];
}

static gboolean run_strcmp(HyCall *call) {
  const HyValue *a = call->arguments[0], *b = call->arguments[1];
  gboolean is_a_list = a->kind == HY_VALUE_CELL && hy_value_count(a) != 1;
  gboolean is_b_list = b->kind == HY_VALUE_CELL && hy_value_count(b) != 1;
  gssize length = -1;
  if (!hy_whole_argument(call, 2, _("a count"), &length))
    return FALSE;
  if (is_a_list && is_b_list && !hy_same_size(a, b))
    return hy_refuse_sizes(call->ev, call->builtin->name, a, b);
  const HyValue *list = is_a_list ? a : is_b_list ? b : NULL;
  HyValue *answers = hy_value_new_matrix(call->ev, list ? list->rows : 1, list ? list->columns : 1);
  for (gsize i = 0; answers && i < hy_value_count(answers); i++)
    answers->elements[i] =
        compare_text(call->ev, text_at(a, i), text_at(b, i), call->builtin->variant, length);
  return hy_give(call, hy_with_type(answers, HY_TYPE_LOGICAL));
}

static gboolean run_case(HyCall *call) {
  const HyValue *a = call->arguments[0];
  if (!hy_value_is_text(a))
    return hy_give(call, hy_value_ref(a));
  return hy_give(call, hy_with_type(hy_map(call->ev, a, with_case, call->builtin->variant), a->type));
}

static gboolean run_char(HyCall *call) {
  return hy_give(call, hy_converted(call->ev, call->arguments[0], HY_TYPE_CHAR));
}

static gboolean run_string(HyCall *call) {
  g_autoptr(HyValue) characters = hy_as_characters(call->ev, call->arguments[0]);
  return hy_give(call, hy_converted(call->ev, characters, HY_TYPE_STRING));
}

static gboolean run_newline(HyCall *call) {
  return hy_give(call, hy_value_new_text(call->ev, "\n"));
}

/* In the same quotes as the first argument. */
static gboolean give_text(HyCall *call, const char *text) {
  HyType type = call->arguments[0]->type == HY_TYPE_STRING ? HY_TYPE_STRING : HY_TYPE_CHAR;
  return hy_give(call, hy_with_type(hy_value_new_text(call->ev, text), type));
}

static GStrv all_texts(HyCall *call) {
  g_auto(GStrv) texts = g_new0(char *, call->n_arguments + 1);
  for (guint i = 0; i < call->n_arguments; i++) {
    texts[i] = hy_text_argument(call, i);
    if (!texts[i])
      return NULL;
  }
  return g_steal_pointer(&texts);
}

static gboolean give_joined(HyCall *call, const char *separator, char **texts) {
  double length = 0;
  for (char **text = texts; *text; text++)
    length += strlen(*text) + strlen(separator);
  if (length > HY_MAX_ELEMENTS)
    return hy_give(call, hy_value_new_matrix(call->ev, 1, (gsize)length));
  g_autofree char *joined = g_strjoinv(separator, texts);
  return give_text(call, joined);
}

static gboolean run_strcat(HyCall *call) {
  g_auto(GStrv) texts = all_texts(call);
  for (guint i = 0; texts && texts[i]; i++)
    if (call->arguments[i]->type == HY_TYPE_CHAR)
      g_strchomp(texts[i]);
  return texts && give_joined(call, "", texts);
}

static gboolean run_strtrim(HyCall *call) {
  g_autofree char *text = hy_text_argument(call, 0);
  static const char spaces[] = " \t\n\v\f\r";
  for (gsize end = text ? strlen(text) : 0; end > 0 && strchr(spaces, text[end - 1]); end--)
    text[end - 1] = '\0';
  return text && give_text(call, text + strspn(text, spaces));
}

static gboolean run_strrep(HyCall *call) {
  g_auto(GStrv) texts = all_texts(call);
  if (!texts || !*texts[1])
    return texts && give_text(call, texts[0]);
  /* Matches may overlap, and each gets its own copy of the new text. */
  g_autoptr(GPtrArray) pieces = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  const char *rest = texts[0];
  for (const char *match = rest; (match = strstr(match, texts[1])); match++) {
    g_ptr_array_add(pieces, g_strndup(rest, MAX(match - rest, 0)));
    rest = match + strlen(texts[1]);
  }
  g_ptr_array_add(pieces, g_strdup(rest));
  return give_joined(call, texts[2], (char **)pieces->pdata);
}

enum {
  CONTAINS,
  STARTS,
  ENDS
};

static gboolean run_contains(HyCall *call) {
  g_auto(GStrv) texts = all_texts(call);
  int where = call->builtin->variant;
  return texts && hy_give_truth(call, where == STARTS ? g_str_has_prefix(texts[0], texts[1])
                                      : where == ENDS ? g_str_has_suffix(texts[0], texts[1])
                                                      : strstr(texts[0], texts[1]) != NULL);
}

static gboolean run_str2double(HyCall *call) {
  g_autofree char *text = hy_text_argument(call, 0);
  if (!text)
    return FALSE;
  /* As in MATLAB, commas before the point part thousands, and an exponent may start with d. */
  GString *plain = g_string_new(NULL);
  const char *fraction = text + strcspn(text, ".eEdD");
  for (const char *c = text; *c; c++)
    if (*c != ',' || c > fraction)
      g_string_append_c(plain, *c == 'd' || *c == 'D' ? 'e' : *c);
  double number = 0;
  gboolean is_number = hy_number_parse(plain->str, &number);
  g_string_free(plain, TRUE);
  return hy_give_scalar(call, hy_number(is_number ? number : NAN));
}

#define ANY HY_TAKES_ANY_KIND

const HyBuiltin hy_text_builtins[] = {
    {"strcmp", run_strcmp, 2, 2, 1, ANY, FALSE, "a, b", N_("Whether two texts are the same")},
    {"strcmpi", run_strcmp, 2, 2, 1, ANY, TRUE, "a, b", "strcmp(lower(a), lower(b))"},
    {"strncmp", run_strcmp, 3, 3, 1, ANY, FALSE, "a, b, n", "strcmp(a(1:n), b(1:n))"},
    {"contains", run_contains, 2, 2, 1, 0, CONTAINS, "text, part", N_("Whether a text has this part")},
    {"startsWith", run_contains, 2, 2, 1, 0, STARTS, "text, part", N_("Whether a text has this part")},
    {"endsWith", run_contains, 2, 2, 1, 0, ENDS, "text, part", N_("Whether a text has this part")},
    {"lower", run_case, 1, 1, 1, 0, FALSE, "text", N_("In small letters")},
    {"upper", run_case, 1, 1, 1, 0, TRUE, "text", N_("In capital letters")},
    {"char", run_char, 1, 1, 1, 0, 0, "codes", N_("As text")},
    {"string", run_string, 1, 1, 1, 0, 0, "x", N_("As text")},
    {"newline", run_newline, 0, 0, 1, 0, 0, "", "char(10)"},
    {"strcat", run_strcat, 1, HY_ANY_NUMBER, 1, 0, 0, "a, b, …", N_("Texts joined")},
    {"strtrim", run_strtrim, 1, 1, 1, 0, 0, "text", N_("Without the spaces at its ends")},
    {"strrep", run_strrep, 3, 3, 1, 0, 0, "text, old, new", N_("With one part replaced by another")},
    {"str2double", run_str2double, 1, 1, 1, 0, 0, "text", N_("The number that a text spells")},
    {NULL},
};
